"""The state of a game. It is immutable: a move makes a new position."""

from typing import Literal, NamedTuple, TypeAlias

from games.rules.cards import Card, Cards, Suit
from games.rules.moves import COVER, Move
from games.rules.settings import Rules

Seats: TypeAlias = int  # bit n is set when seat n is in the set
Result: TypeAlias = int | Literal["draw"]  # the durak's seat, or a draw


class Bout(NamedTuple):
    """One attack and its defence. All of it is public."""

    leader: int
    attacker: int
    defender: int
    players: Seats  # who was in when it began
    limit: int  # most attack cards
    plays: tuple[Move, ...] = ()  # the cards played, in order
    cards: Cards = 0
    uncovered: Cards = 0
    taken_after: int | None = None  # how many cards lay on the table when the defender said take
    passed: Seats = 0
    checked: Cards = 0

    @property
    def taken(self) -> bool:
        return self.taken_after is not None

    @property
    def attacks(self) -> int:
        return (len(self.plays) + self.uncovered.bit_count()) // 2

    @property
    def answered(self) -> bool:
        """Everything is covered, or the defender has said take."""
        return self.taken_after is not None or (self.cards != 0 and self.uncovered == 0)

    @property
    def pairs(self) -> tuple[tuple[Card, Card | None], ...]:
        """Each attack card with its cover, in the order played."""
        covers = {play.target: play.card for play in self.plays if play.kind is COVER}
        return tuple([(play.card, covers.get(play.card)) for play in self.plays if play.kind is not COVER])


class Past(NamedTuple):
    """What the game so far has left behind. All of it is public."""

    bout_number: int
    trump_card: Card | None  # the card turned up at the deal
    discard: Cards
    seen: Cards  # has been face up, so everyone can know where it is
    penalties: tuple[int, ...]
    idle_bouts: int = 0
    gone_out: tuple[int, ...] = ()  # seats, the first to go out first
    last_bout: Bout | None = None


class Position(NamedTuple):
    rules: Rules
    trump: Suit
    hands: tuple[Cards, ...]
    stock: tuple[Card, ...]
    bout: Bout
    past: Past
    result: Result | None = None

    def is_in(self, seat: int) -> bool:
        return bool(self.hands[seat] or self.stock or (seat == self.bout.defender and self.bout.plays))

    def next_in(self, seat: int, step: int = 1) -> int:
        """The nearest player who is in, to the left (or right, with step -1); `seat` if there is none."""
        other = (seat + step) % len(self.hands)
        while other != seat and not self.is_in(other):
            other = (other + step) % len(self.hands)
        return other


def each_seat(seats: Seats) -> list[int]:
    return [seat for seat in range(seats.bit_length()) if seats >> seat & 1]
