"""Master's play once nothing is hidden: the best result that can be forced, and failing a win, the best trap."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from games.bots.habits import BEGINNER, CLUB, by_habit
from games.bots.search import Option
from games.bots.solver import Outcome, OutOfWork, Solver
from games.rules.judge import after
from games.rules.moves import Move
from games.rules.position import Position

WORK = 23_000
USUAL_CARDS = 14  # with more in hand each move costs more, and a proof comes early or not at all
TRAP_WORK = 1_500  # for each kind of opponent
UNPROVED_MARGIN = 0.05  # without a proof, a trap may look this much worse than the best move
FALLIBLE = (BEGINNER, CLUB)


class Ending(NamedTuple):
    move: Move
    proved: Outcome | None  # what best play gives, and the move keeps; None when the work ran out


def play_ending(position: Position, options: list[Option]) -> Ending:
    """`options` are the awaited seat's moves, the likeliest to be best first."""
    cards = sum(position.hands).bit_count()
    solver = Solver(options[0].move.seat, WORK * min(cards, USUAL_CARDS) ** 2 // cards**2)
    lost: list[Option] = []
    drawn: list[Option] = []
    try:
        for option in options:
            outcome = solver.outcome(after(position, option.move), hopeful=option.risk < 0.5)
            if outcome is Outcome.WIN:
                return Ending(option.move, outcome)
            (drawn if outcome is Outcome.DRAW else lost).append(option)
    except OutOfWork:
        alive = [option for option in options if option not in lost]
        sound = drawn or [option for option in alive if option.risk <= alive[0].risk + UNPROVED_MARGIN]
        return Ending(_trap(position, sound), None)
    return Ending(_trap(position, drawn or lost), Outcome.DRAW if drawn else Outcome.LOSS)


def _trap(position: Position, options: list[Option]) -> Move:
    """Of moves that are equal against perfect play, the first that does best against people who go by habit."""
    moves = [option.move for option in options]
    for habits in FALLIBLE:
        solver = Solver(moves[0].seat, TRAP_WORK, partial(by_habit, habits=habits))
        good: list[Move] = []
        with suppress(OutOfWork):
            for goal in (Outcome.WIN, Outcome.DRAW):
                if len(moves) > 1 and not good:
                    good.extend(move for move in moves if solver.secures(after(position, move), goal))
        moves = good or moves
    return moves[0]
