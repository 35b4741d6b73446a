"""How the site is doing now. Live games are read without their cards."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import User
from games.history.records import WITH_PLAYERS
from games.lobby.models import Room, Seat
from games.members.models import Audit
from games.moderation import cases
from games.moderation.models import Report
from games.table.loading import latest_step
from games.table.models import Game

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
    seated = Seat.objects.filter(seen_at__gt=now - SEATED_WITHIN).exclude(user=None).values("user")
    browsing = User.objects.filter(last_seen__gt=now - ONLINE_WITHIN).values("pk")
    return Overview(
        online=browsing.union(seated).count(),  # an OR would read every account
        live=Game.objects.filter(ended_at=None).count(),
        stuck=stuck(live_games(), now).count(),
        open_reports=Report.objects.filter(case__in=cases.queue(moderator).values("pk")).count(),
        audit=Audit.objects.last(),
    )


def without_cards() -> QuerySet[Game]:
    """Games with their players. The deal and the seeds are not even loaded."""
    rooms = Room.objects.filter(pk=OuterRef("room"))  # a join is planned as a pass over every room
    shown = ("stake", "private", "started_at", "ended_at", "durak", "closed")
    games = Game.objects.only(*shown).annotate(room_code=Subquery(rooms.values("code")))
    return games.prefetch_related(WITH_PLAYERS)


def live_games() -> QuerySet[Game]:
    """The oldest first."""
    return without_cards().filter(ended_at=None).annotate(moved_at=latest_step("at")).order_by("pk")


def stuck(games: QuerySet[Game], now: datetime) -> QuerySet[Game]:
    return games.alias(due_at=latest_step("due_at")).filter(due_at__lt=(now - STUCK_AFTER).timestamp())
