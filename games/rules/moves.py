"""Moves, their written form, and the ways in which one can be refused."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from games.rules.cards import BY_NAME, NAMES, Card
from games.rules.settings import MAX_SEATS

NO_CARD: Card = -1


class Kind(StrEnum):
    ATTACK = auto()
    COVER = auto()
    TRANSFER = auto()
    TAKE = auto()
    PASS = auto()
    CHALLENGE = auto()
    RESIGN = auto()


# Looking a member up on its enum is slow enough to show in a search.
ATTACK, COVER, TRANSFER, TAKE, PASS, CHALLENGE, RESIGN = Kind


class Move(NamedTuple):
    seat: int
    kind: Kind
    card: Card = NO_CARD
    target: Card = NO_CARD

    @property
    def action(self) -> str:
        """The move without its seat: "cover 9H 7H"."""
        if self.card == NO_CARD:
            return self.kind.value
        if self.target == NO_CARD:
            return f"{self.kind} {NAMES[self.card]}"
        return f"{self.kind} {NAMES[self.card]} {NAMES[self.target]}"

    def __str__(self) -> str:
        return f"{self.seat} {self.action}"


class Refusal(Enum):
    MALFORMED = auto()
    GAME_OVER = auto()
    NOT_IN = auto()
    NOT_YOUR_CARD = auto()
    NOT_YOUR_LEAD = auto()
    NOT_A_THROWER = auto()
    ALREADY_PASSED = auto()
    NO_ROOM = auto()
    WRONG_RANK = auto()
    NOT_THE_DEFENDER = auto()
    ALREADY_TAKING = auto()
    NOTHING_TO_ANSWER = auto()
    NOT_UNCOVERED = auto()
    DOES_NOT_BEAT = auto()
    NO_TRANSFERS = auto()
    ALREADY_COVERING = auto()
    NEXT_HAS_TOO_FEW = auto()
    TOO_EARLY_TO_PASS = auto()
    NO_CHALLENGES = auto()
    NOT_ON_THE_TABLE = auto()
    OWN_CARD = auto()
    ALREADY_CHECKED = auto()


_SEATS = {str(seat): seat for seat in range(MAX_SEATS)}
# By the word and how many cards follow it.
_KINDS = {
    (kind.upper(), cards): kind
    for kind, cards in {ATTACK: 1, COVER: 2, TRANSFER: 1, TAKE: 0, PASS: 0, CHALLENGE: 1, RESIGN: 0}.items()
}


def parse_move(text: str) -> Move | Refusal:
    """Read "1 cover 9H 7H", in any letter case and spacing."""
    try:
        seat, word, *cards = text.upper().split()
        return Move(_SEATS[seat], _KINDS[word, len(cards)], *[BY_NAME[name] for name in cards])
    except (KeyError, ValueError):
        return Refusal.MALFORMED
