"""The three opponents."""

from contextlib import suppress
from enum import StrEnum, auto
from random import Random

from games.bots import master
from games.bots.guessing import is_open, possible_deals
from games.bots.habits import BEGINNER, by_habit
from games.bots.solver import OutOfWork, Solver
from games.bots.tricks import Guile, challenge, cheat
from games.bots.yardsticks import plain_moves
from games.rules.judge import after
from games.rules.moves import TAKE, Move
from games.rules.view import SeatView

NOVICE_SLIPS = 0.3  # the share of Novice's moves that are any card at all
REGULAR_COUNTS = 9  # Regular works the ending out once the two hands hold this many cards
REGULAR_WORK = 2_000


class Level(StrEnum):
    NOVICE = auto()
    REGULAR = auto()
    MASTER = auto()


GUILE = {
    Level.NOVICE: Guile(cheats=0.15, notices=0.25, subtle=False),
    Level.REGULAR: Guile(cheats=0.15, notices=0.55, subtle=True),
    Level.MASTER: Guile(cheats=0.08, notices=0.85, subtle=True),
}


def choose(level: Level, view: SeatView, rng: Random, *, honest: bool = False) -> Move:
    """A legal move for a seat that is awaited. An `honest` bot never cheats."""
    if caught := challenge(view, GUILE[level], rng):
        return caught
    moves = plain_moves(view)
    move = moves[0] if len(moves) == 1 else _PLAYERS[level](view, rng)
    return move if honest else cheat(view, move, GUILE[level], rng) or move


def _novice(view: SeatView, rng: Random) -> Move:
    if rng.random() < NOVICE_SLIPS:
        return rng.choice([move for move in plain_moves(view) if move.kind is not TAKE])
    return by_habit(next(possible_deals(view, rng)), view.seat, BEGINNER)


def _regular(view: SeatView, rng: Random) -> Move:
    position = next(possible_deals(view, rng))
    usual = by_habit(position, view.seat)
    if is_open(view) and sum(view.public.counts) <= REGULAR_COUNTS:
        solver = Solver(view.seat, REGULAR_WORK)
        with suppress(OutOfWork):
            return max([usual, *plain_moves(view)], key=lambda move: solver.outcome(after(position, move)))
    return usual


def _master(view: SeatView, rng: Random) -> Move:
    return master.think(view, rng).options[0].move


_PLAYERS = {Level.NOVICE: _novice, Level.REGULAR: _regular, Level.MASTER: _master}
