"""Matches between players, with each deal played from every seat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil, sqrt
from random import Random
from statistics import NormalDist
from time import process_time
from typing import NamedTuple, TypeAlias

from games.bots.guessing import is_open
from games.bots.habits import next_to_act
from games.bots.levels import Level, choose
from games.bots.master import think
from games.bots.yardsticks import at_random, greedy, plain_moves
from games.rules.judge import play
from games.rules.moves import Move, Refusal
from games.rules.position import Position
from games.rules.settings import Rules
from games.rules.shuffle import SEED_BYTES, shuffled_deal
from games.rules.view import SeatView, seat_view

Player: TypeAlias = Callable[[SeatView, Random], Move]

PLAYERS: dict[str, Player] = {"random": at_random, "greedy": greedy} | {
    level: partial(choose, level) for level in Level
}
Z_95 = NormalDist().inv_cdf(0.975)


class Turn(NamedTuple):
    view: SeatView
    move: Move
    seconds: float  # of processor time
    position: Position  # after the move


class Share(NamedTuple):
    hits: int
    total: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which also holds near 0 and 1."""
        centre = self.hits + Z_95**2 / 2
        spread = Z_95 * sqrt(self.hits * (self.total - self.hits) / self.total + Z_95**2 / 4)
        return max(0, centre - spread) / (self.total + Z_95**2), (centre + spread) / (self.total + Z_95**2)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.hits} of {self.total}, {self.hits / self.total:.1%} (95% interval {low:.1%} to {high:.1%})"


@dataclass
class Score:
    """How a match went for its first player."""

    games: int = 0
    losses: int = 0
    draws: int = 0
    seconds: list[float] = field(default_factory=list)  # for each decision with more than one move
    endings: list[SeatView] = field(default_factory=list)  # its first choice in each two-player ending

    def add(self, seat: int, game: Sequence[Turn]) -> None:
        result = game[-1].position.result
        self.games += 1
        self.losses += result == seat
        self.draws += result == "draw"
        choices = [turn for turn in game if turn.view.seat == seat and len(plain_moves(turn.view)) > 1]
        self.seconds += [turn.seconds for turn in choices]
        self.endings += [turn.view for turn in choices if is_open(turn.view) and not turn.view.public.stock][:1]

    def percentile(self, share: float) -> float:
        return sorted(self.seconds)[ceil(share * len(self.seconds)) - 1]


def turns(position: Position, players: Sequence[Player], rng: Random) -> Iterator[Turn]:
    """A whole game. When several seats are awaited, the attacker goes first and then clockwise."""
    while position.result is None:
        view = seat_view(position, next_to_act(position))
        started = process_time()
        move = players[view.seat](view, rng)
        seconds = process_time() - started
        outcome = play(position, move)
        if isinstance(outcome, Refusal):
            raise AssertionError(f"{move} was refused: {outcome.name}")
        position = outcome
        yield Turn(view, move, seconds, position)


def match(first: Player, others: Player, rules: Rules, seats: int, seed: int) -> Iterator[tuple[int, list[Turn]]]:
    """Endless games, each with the first player's seat. It goes round the table before the deal changes."""
    deals = Random(seed)
    while True:
        position = shuffled_deal(rules, deals.randbytes(SEED_BYTES), [None] * seats).position()
        for seat in range(seats):
            players = [first if other == seat else others for other in range(seats)]
            yield seat, list(turns(position, players, Random(deals.random())))


def is_solved(view: SeatView) -> bool:
    """Whether Master proves this ending's outcome within the work of one decision."""
    return think(view, Random(0)).proved is not None
