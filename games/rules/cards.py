"""Cards as small integers, and sets of cards as the bits of one integer."""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = int  # rank * 4 + suit, so a lower number is never a higher rank
Cards: TypeAlias = int  # bit n is set when card n is in the set
Suit: TypeAlias = int

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
BY_NAME = {name: card for card, name in enumerate(NAMES)}

EVERY_CARD: Cards = (1 << len(NAMES)) - 1
CLUBS: Cards = EVERY_CARD // 0b1111
OF_SUIT: tuple[Cards, ...] = tuple(CLUBS << suit for suit in range(len(SUITS)))
DECKS: dict[int, Cards] = {size: EVERY_CARD >> (52 - size) << (52 - size) for size in (36, 24, 52)}


def rank_of(card: Card) -> int:
    return card >> 2


def suit_of(card: Card) -> Suit:
    return card & 3


def as_set(cards: Iterable[Card]) -> Cards:
    return sum(1 << card for card in cards)


def each(cards: Cards) -> list[Card]:
    """The cards of a set, lowest rank first."""
    found = []
    while cards:
        bit = cards & -cards
        found.append(bit.bit_length() - 1)
        cards ^= bit
    return found


def lowest(cards: Cards) -> Card:
    return (cards & -cards).bit_length() - 1


def weakest_first(cards: Cards, trump: Suit) -> list[Card]:
    """The order of a sorted hand: by rank, trumps last."""
    return each(cards & ~OF_SUIT[trump]) + each(cards & OF_SUIT[trump])


def sharing_a_rank(cards: Cards) -> Cards:
    """Every card whose rank is among these."""
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & CLUBS) * 0b1111


def names(cards: Cards) -> list[str]:
    return [NAMES[card] for card in each(cards)]


def _beaters(card: Card, trump: Suit) -> Cards:
    higher = OF_SUIT[suit_of(card)] >> (card + 1) << (card + 1)
    return higher if suit_of(card) == trump else higher | OF_SUIT[trump]


# BEATERS[trump][card] is the set of cards that cover `card`.
BEATERS = tuple(tuple(_beaters(card, trump) for card in range(len(NAMES))) for trump in range(len(SUITS)))
