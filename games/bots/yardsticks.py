"""Two fixed ways to play, to measure the bots against. Neither cheats nor challenges."""

from random import Random

from games.rules.cards import suit_of
from games.rules.moves import CHALLENGE, NO_CARD, Move
from games.rules.view import SeatView


def plain_moves(view: SeatView) -> list[Move]:
    """The seat's honest moves, challenges left out."""
    return [move for move in view.moves if move.kind is not CHALLENGE]


def at_random(view: SeatView, rng: Random) -> Move:
    return rng.choice(plain_moves(view))


def greedy(view: SeatView, rng: Random) -> Move:
    """The lowest legal card, non-trumps first. It throws in trumps only once the stock is gone."""
    public = view.public
    keeps_trumps = public.stock > 0 and public.bout.answered

    def reluctance(move: Move) -> tuple[int, int]:
        if move.card == NO_CARD:
            return 2, 0
        if suit_of(move.card) == public.trump:
            return 3 if keeps_trumps else 1, move.card
        return 0, move.card

    return min(plain_moves(view), key=reluctance)
