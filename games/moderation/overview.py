"""How the site is doing now. Live games are read without their cards."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Prefetch, Q, QuerySet

from accounts.models import User
from games.lobby.models import Seat
from games.members.models import Audit
from games.moderation import cases
from games.moderation.models import Report
from games.table.loading import latest_step
from games.table.models import Game, Player

ONLINE_WITHIN = timedelta(minutes=10)  # of a page load, which is noted only every five
SEATED_WITHIN = timedelta(seconds=30)
STUCK_AFTER = timedelta(seconds=30)  # past the moment at which the clock should have stepped in


@dataclass(frozen=True)
class Overview:
    online: int
    live: int
    stuck: int
    open_reports: int
    audit: Audit | None


def overview(moderator: User, now: datetime) -> Overview:
    seated = Seat.objects.filter(seen_at__gt=now - SEATED_WITHIN).values("user")
    return Overview(
        online=User.objects.filter(Q(last_seen__gt=now - ONLINE_WITHIN) | Q(pk__in=seated)).count(),
        live=Game.objects.filter(ended_at=None).count(),
        stuck=stuck(live_games(), now).count(),
        open_reports=Report.objects.filter(case__in=cases.queue(moderator).values("pk")).count(),
        audit=Audit.objects.last(),
    )


def without_cards() -> QuerySet[Game]:
    """Games with their players. The deal and the seeds are not even loaded."""
    players = Prefetch("players", Player.objects.select_related("user"))
    shown = ("stake", "private", "started_at", "ended_at", "durak", "closed", "room__code")
    return Game.objects.select_related("room").only(*shown).prefetch_related(players)


def live_games() -> QuerySet[Game]:
    """The oldest first."""
    return without_cards().filter(ended_at=None).annotate(moved_at=latest_step("at")).order_by("pk")


def stuck(games: QuerySet[Game], now: datetime) -> QuerySet[Game]:
    return games.alias(due_at=latest_step("due_at")).filter(due_at__lt=(now - STUCK_AFTER).timestamp())
