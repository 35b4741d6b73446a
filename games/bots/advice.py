"""Master's move with its reasons, and its opinion of a move that was played."""

from dataclasses import dataclass
from random import Random

from games.bots.yardsticks import greedy, plain_moves
from games.rules.moves import Move
from games.rules.view import SeatView


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    wait: bool = False  # the seat is not awaited and does better to make no move yet


@dataclass(frozen=True, slots=True)
class Mistake:
    cost: float  # how much likelier the move made it to end as the durak, from 0 to 1
    better: Advice


def advise(view: SeatView) -> Advice | None:
    if not view.moves:
        return None
    return Advice(greedy(view, Random(0))) if plain_moves(view) else Advice(view.moves[0], wait=True)


def assess(view: SeatView, played: Move) -> Mistake | None:
    return None
