"""Club Durak as rules of thumb. They look only at the seat's own hand and the table.

Regular plays by them, and Master sets traps for those who do.
"""

from functools import cache
from typing import NamedTuple

from games.rules import rights
from games.rules.cards import BEATERS, DECKS, NAMES, OF_SUIT, Card, Cards, Suit, as_set, each, lowest, sharing_a_rank
from games.rules.moves import ATTACK, COVER, NO_CARD, PASS, TAKE, TRANSFER, Move
from games.rules.position import Position

FULL_STOCK = 24
TRUMP_WORTH = 9
ACE_WORTH = 8


class Habits(NamedTuple):
    """Amounts of worth: a plain card is worth 0 to 8 by rank, and a trump 9 more.

    Each limit is given for a full stock and for its last card. Once it is gone there are none.
    """

    throw_in: tuple[float, float] = (8, 12)  # the dearest card to throw in
    give_away: tuple[float, float] = (3, 6)  # the same, to a defender who is taking
    spend: tuple[float, float] = (13, 19)  # the dearest card to cover or transfer with...
    spend_per_card: float = 1.3  # ...and how much more for each card that would be picked up
    pair: float = 2  # how much cheaper a lead looks for each other card of its rank
    last_pair: float = 5  # the same, with the stock gone
    matching: float = 2  # how much cheaper a cover looks when its rank is on the table
    transfer: float = 6  # how much cheaper a transfer looks than a cover
    guards_trumps: bool = True  # with the stock gone, gives a trump away only to go out


CLUB = Habits()
BEGINNER = Habits((8, 8), (8, 8), (99, 99), pair=0, last_pair=0, matching=0, transfer=0, guards_trumps=False)


class _Limits(NamedTuple):
    worth: tuple[float, ...]
    throw_in: Cards
    give_away: Cards
    spend: float


def next_to_act(position: Position) -> int:
    """The first awaited seat, clockwise from the attacker."""
    awaited, attacker = rights.awaited(position), position.bout.attacker
    from_attacker = awaited >> attacker << attacker
    return lowest(from_attacker or awaited)


def by_habit(position: Position, seat: int, habits: Habits = CLUB) -> Move:
    """An honest move for a seat that is awaited at a table without cheating."""
    rules, trump, hands, stock, bout, _, _ = position
    limits = _limits(habits, rules.deck, trump, len(stock))
    hand = hands[seat]
    if not bout.plays:
        return Move(seat, ATTACK, _lead(hand, trump, limits.worth, habits.pair if stock else habits.last_pair))
    if seat == bout.defender:
        return _defence(position, habits, limits)
    spare = limits.give_away if bout.taken else limits.throw_in
    fitting = hand & rights.honest_cards(bout, trump, ATTACK, NO_CARD)
    cards = fitting & spare
    if habits.guards_trumps and not stock and bout.taken and hand & ~fitting:
        cards &= ~OF_SUIT[trump]
    return Move(seat, ATTACK, lowest(cards & ~OF_SUIT[trump] or cards)) if cards else Move(seat, PASS)


def _lead(hand: Cards, trump: Suit, worth: tuple[float, ...], pair: float) -> Card:
    cards = hand & ~OF_SUIT[trump] or hand
    return min(each(cards), key=lambda card: worth[card] - pair * (cards >> (card & ~3) & 0b1111).bit_count())


def _defence(position: Position, habits: Habits, limits: _Limits) -> Move:
    rules, trump, hands, _, bout, _, _ = position
    seat, worth = bout.defender, limits.worth
    hand, on_table = hands[seat], sharing_a_rank(bout.cards)
    move, price = Move(seat, TAKE), limits.spend + habits.spend_per_card * len(bout.plays)

    left, dearest = hand, -99.0
    for target in each(bout.uncovered):
        cover, cheapest = NO_CARD, price
        for card in each(left & BEATERS[trump][target]):
            cost = worth[card] - habits.matching * (on_table >> card & 1)
            if cost < cheapest:
                cover, cheapest = card, cost
        if cover == NO_CARD:
            break
        left ^= 1 << cover
        dearest = max(dearest, cheapest)
    else:
        move, price = Move(seat, COVER, cover, target), dearest

    if rules.transfer and hand & on_table and rights.bar_to_transfer(position, seat) is None:
        for card in each(hand & rights.honest_cards(bout, trump, TRANSFER, NO_CARD)):
            if worth[card] - habits.transfer < price:
                move, price = Move(seat, TRANSFER, card), worth[card] - habits.transfer
    return move


@cache
def worths(deck: int, trump: Suit) -> tuple[float, ...]:
    """What each card is worth, on the same scale for every deck."""
    bottom, ace = lowest(DECKS[deck]) >> 2, len(NAMES) // 4 - 1
    return tuple(
        ACE_WORTH * ((card >> 2) - bottom) / (ace - bottom) + TRUMP_WORTH * (card & 3 == trump)
        for card in range(len(NAMES))
    )


@cache
def _limits(habits: Habits, deck: int, trump: Suit, stock: int) -> _Limits:
    worth = worths(deck, trump)

    def now(limit: tuple[float, float]) -> float:
        early, late = limit
        return late + (early - late) * min(1, stock / FULL_STOCK) if stock else 99

    def up_to(limit: tuple[float, float]) -> Cards:
        return as_set(card for card in each(DECKS[deck]) if worth[card] <= now(limit))

    return _Limits(worth, up_to(habits.throw_in), up_to(habits.give_away), now(habits.spend))
