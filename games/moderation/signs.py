"""Signs that coins are being passed to a player. They raise a report, and punish nobody."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypedDict

from django.db.models import F, Q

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
    games: int = 0  # that the other lost to the player
    paid: int = 0
    won_back: int = 0
    quick_resignations: int = 0
    paid_while_new: int = 0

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
    """Those who paid the most first."""
    theirs = Player.objects.filter(user=player, game__stake__gt=0, game__ended_at__gt=now - PERIOD).exclude(coins=0)
    own = dict(theirs.values_list("game", "coins"))
    others = Player.objects.filter(game__in=list(own), user__isnull=False).exclude(user=player)
    seats = others.alias(steps=latest_step("number", "game")).annotate(
        name=F("user__username"),
        quick=Q(left=True, steps__lte=QUICK_STEPS),
        new=Q(user__date_joined__gt=F("game__started_at") - NEW_FOR),
    )
    found: dict[int, Flow] = {}
    for game_id, user_id, name, coins, quick, new in seats.values_list("game", "user", "name", "coins", "quick", "new"):
        won = own[game_id]
        if won > 0 and coins > 0:
            continue  # both shared another's stake
        flow = found.setdefault(user_id, Flow(user_id, name))
        if won < 0:
            flow.won_back += coins
        else:
            flow.games += 1
            flow.paid += won
            flow.quick_resignations += quick
            flow.paid_while_new += won if new else 0
    return sorted(found.values(), key=lambda flow: flow.won_back - flow.paid)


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
