"""Signs that coins are being passed to a player. They raise a report, and punish nobody."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypedDict

from django.db.models import Count, F, Q, Sum

from accounts.models import User
from games.moderation import reports
from games.moderation.models import Report
from games.table.loading import latest_step
from games.table.models import Game, Player

Kind = Report.Kind
PERIOD = timedelta(days=7)
ONE_WAY_GAMES = 6
ONE_WAY_COINS = 200
ONE_WAY_RETURN = 0.1  # the most that may have come back, as a share of what went
QUICK_STEPS = 12
QUICK_RESIGNATIONS = 2
NEW_FOR = timedelta(days=3)
FEEDERS = 3
FEEDER_COINS = 100


class Payer(TypedDict):
    id: int
    name: str
    games: int
    paid: int
    won_back: int


@dataclass
class Flow:
    """The coins between one player and this other, over the period."""

    user_id: int
    name: str
    games: int  # that the other lost to the player
    paid: int
    won_back: int
    quick_resignations: int
    paid_while_new: int

    @property
    def one_way(self) -> bool:
        large = self.games >= ONE_WAY_GAMES and self.paid >= ONE_WAY_COINS
        return large and self.won_back <= self.paid * ONE_WAY_RETURN

    @property
    def feeds(self) -> bool:
        return self.paid_while_new - self.won_back >= FEEDER_COINS

    def copy(self) -> Payer:
        return Payer(id=self.user_id, name=self.name, games=self.games, paid=self.paid, won_back=self.won_back)


def flows(player: User, now: datetime) -> list[Flow]:
    """Those who paid the most first. The database adds them up, as a keen player has hundreds of games a week."""
    # Each row is another person's seat, and `own` is what the player won or lost in that game.
    seats = Player.objects.filter(game__players__user=player, game__stake__gt=0, game__ended_at__gt=now - PERIOD)
    seats = seats.alias(own=F("game__players__coins"), steps=latest_step("number", "game"))
    paid, won_back = Q(own__gt=0, coins__lt=0), Q(own__lt=0, coins__gt=0)
    new = Q(game__started_at__lt=F("user__date_joined") + NEW_FOR)
    totals = (
        seats.filter(paid | won_back, user__isnull=False)
        .values_list("user", "user__username")
        .annotate(
            games=Count("pk", filter=paid),
            paid=Sum("own", filter=paid, default=0),
            won_back=Sum("coins", filter=won_back, default=0),
            quick_resignations=Count("pk", filter=paid & Q(left=True, steps__lte=QUICK_STEPS)),
            paid_while_new=Sum("own", filter=paid & new, default=0),
        )
        .order_by("user")
    )
    return sorted((Flow(*row) for row in totals), key=lambda flow: flow.won_back - flow.paid)


def look_for_signs(game: Game, ended_at: datetime) -> None:
    """Among the winners of this game. The same people raise the same sign once in a period."""
    if not game.stake:
        return
    for winner in User.objects.filter(plays__game=game, plays__coins__gt=0).order_by("pk"):
        for kind, suspects in _signs(flows(winner, ended_at)).items():
            raised = Report.objects.filter(case__player=winner, kind=kind, made_at__gt=ended_at - PERIOD)
            known = {payer["id"] for payers in raised.values_list("payers", flat=True) for payer in payers}
            if any(flow.user_id not in known for flow in suspects):
                reports.raise_sign(winner, kind, [flow.copy() for flow in suspects], game.pk)


def _signs(flows: list[Flow]) -> dict[Kind, list[Flow]]:
    feeders = [flow for flow in flows if flow.feeds]
    signs = {
        Kind.ONE_WAY: [flow for flow in flows if flow.one_way],
        Kind.QUICK_RESIGNATIONS: [flow for flow in flows if flow.quick_resignations >= QUICK_RESIGNATIONS],
        Kind.FEEDERS: feeders if len(feeders) >= FEEDERS else [],
    }
    return {kind: suspects for kind, suspects in signs.items() if suspects}
