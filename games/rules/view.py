"""What a seat may see. Pages and bots are given a view, never the position."""

from typing import NamedTuple

from games.rules import rights
from games.rules.cards import Cards, Suit
from games.rules.judge import legal_moves
from games.rules.moves import Move
from games.rules.position import Bout, Past, Position, Result, Seats
from games.rules.settings import Rules


class PublicView(NamedTuple):
    """What everyone sees, spectators too."""

    rules: Rules
    trump: Suit
    counts: tuple[int, ...]
    known: tuple[Cards, ...]  # the part of each hand that has been face up; all of a penalised one
    stock: int
    bout: Bout
    past: Past
    result: Result | None
    room: int
    awaited: Seats


class SeatView(NamedTuple):
    public: PublicView
    seat: int
    hand: Cards
    moves: list[Move]
    cheats: list[Move]


def public_view(position: Position) -> PublicView:
    rules, trump, hands, stock, bout, past, result = position
    counts = tuple([hand.bit_count() for hand in hands])
    known = tuple([hand & past.seen for hand in hands])
    room, awaited = rights.room(position), rights.awaited(position)
    return PublicView(rules, trump, counts, known, len(stock), bout, past, result, room, awaited)


def seat_view(position: Position, seat: int, public: PublicView | None = None) -> SeatView:
    """Pass `public` when it is already at hand, to share it between seats."""
    return SeatView(public or public_view(position), seat, position.hands[seat], *legal_moves(position, seat))
