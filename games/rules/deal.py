"""The cards as they lie before the first move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from games.rules.bouts import open_bout
from games.rules.cards import DECKS, NAMES, OF_SUIT, SUITS, Card, Suit, as_set, lowest, suit_of
from games.rules.position import Past, Position
from games.rules.settings import HAND_SIZE, MIN_SEATS, CannotDeal, Rules


def check_seats(rules: Rules, seats: int) -> None:
    if not MIN_SEATS <= seats <= rules.max_seats:
        raise CannotDeal(f"a deck of {rules.deck} seats {MIN_SEATS} to {rules.max_seats} players, not {seats}")


@dataclass(frozen=True, slots=True)
class Deal:
    """A fresh deal, or any position between two bouts. Making one checks that it can be played."""

    rules: Rules
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    trump: Suit
    dealer: int
    attacker: int | None = None  # None leaves it to the lowest trump
    bout: int = 1
    kept_trump: Card | None = None  # the face-up card, when it was dealt to the dealer

    @classmethod
    def from_deck(cls, rules: Rules, seats: int, deck: Sequence[Card], dealer: int) -> Self:
        check_seats(rules, seats)
        starts = [(seat - dealer - 1) % seats * HAND_SIZE for seat in range(seats)]
        hands = tuple(tuple(deck[start : start + HAND_SIZE]) for start in starts)
        stock = tuple(deck[seats * HAND_SIZE :])
        return cls(rules, hands, stock, suit_of(deck[-1]), dealer, kept_trump=None if stock else deck[-1])

    def __post_init__(self) -> None:
        check_seats(self.rules, len(self.hands))
        for card, count in Counter(sum(self.hands, self.stock)).items():
            if count > 1:
                raise CannotDeal(f"{NAMES[card]} appears twice")
            if not DECKS[self.rules.deck] >> card & 1:
                raise CannotDeal(f"{NAMES[card]} is not in a deck of {self.rules.deck}")
        for role, seat in (("dealer", self.dealer), ("attacker", self.attacker)):
            if seat is not None and not 0 <= seat < len(self.hands):
                raise CannotDeal(f"the {role} must be a seat from 0 to {len(self.hands) - 1}")
        if self.bout < 1:
            raise CannotDeal("bouts are counted from 1")
        if self.stock and suit_of(self.stock[-1]) != self.trump:
            raise CannotDeal(f"the stock's last card, {NAMES[self.stock[-1]]}, is not a trump ({SUITS[self.trump]})")
        kept = self.kept_trump
        if kept is not None and (self.stock or kept not in self.hands[self.dealer] or suit_of(kept) != self.trump):
            raise CannotDeal("the kept trump must be a trump in the dealer's hand, with no stock")
        if not self.stock and sum(map(bool, self.hands)) < MIN_SEATS:
            raise CannotDeal("fewer than two players are in")
        if not self.hands[self.first_attacker]:
            raise CannotDeal(f"the first attacker, seat {self.first_attacker}, has no card")

    @property
    def lowest_trump(self) -> Card | None:
        """The trump that is shown to earn the first lead."""
        trumps = as_set(sum(self.hands, ())) & OF_SUIT[self.trump]
        return lowest(trumps) if trumps and self.attacker is None else None

    @property
    def first_attacker(self) -> int:
        if self.attacker is not None:
            return self.attacker
        shown, seats = self.lowest_trump, len(self.hands)
        if shown is not None:
            return next(seat for seat, hand in enumerate(self.hands) if shown in hand)
        from_dealers_left = [(self.dealer + step) % seats for step in range(1, seats + 1)]
        return next(seat for seat in from_dealers_left if self.stock or self.hands[seat])

    def position(self) -> Position:
        hands = tuple(map(as_set, self.hands))
        trump_card = self.stock[-1] if self.stock else self.kept_trump
        past = Past(
            bout_number=self.bout,
            trump_card=trump_card,
            discard=DECKS[self.rules.deck] & ~sum(hands) & ~as_set(self.stock),
            seen=as_set({card for card in (trump_card, self.lowest_trump) if card is not None}),
            penalties=(0,) * len(hands),
            gone_out=tuple(seat for seat, hand in enumerate(hands) if not hand and not self.stock),
        )
        bout = open_bout(self.rules, hands, self.stock, self.first_attacker, self.bout)
        return Position(self.rules, self.trump, hands, self.stock, bout, past)
