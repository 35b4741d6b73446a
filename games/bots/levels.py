"""The three opponents."""

from enum import StrEnum, auto
from random import Random

from games.bots.yardsticks import greedy
from games.rules.moves import Move
from games.rules.view import SeatView


class Level(StrEnum):
    NOVICE = auto()
    REGULAR = auto()
    MASTER = auto()


def choose(level: Level, view: SeatView, rng: Random, *, honest: bool = False) -> Move:
    """A legal move for a seat that is awaited. An `honest` bot never cheats."""
    return greedy(view, rng)
