"""Why one move is better than another: facts that hold for the first and not for the second.

Every fact follows from the seat's view alone. Plain cards are the ones that are not trumps.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from games.bots.guessing import unseen
from games.rules.cards import BEATERS, OF_SUIT, Card, Cards, each, rank_of, sharing_a_rank, suit_of
from games.rules.moves import ATTACK, COVER, NO_CARD, PASS, TAKE, TRANSFER, Move
from games.rules.settings import HAND_SIZE
from games.rules.view import SeatView


class Fact(StrEnum):
    # From the position or the solver.
    ONLY_MOVE = auto()
    CANNOT_COVER = auto()
    NOTHING_TO_ADD = auto()
    CHEAT = auto()  # `card` was played against the rules
    NO_CHEAT = auto()  # every card that could be challenged is honest
    OTHER_LOSES = auto()  # best play beats the other move
    OTHER_DRAWS = auto()  # best play holds the other move to a draw
    NO_BETTER = auto()  # nothing parts the two, and the other is not judged better
    # From comparing the two moves. `card` is the other move's unless it says otherwise.
    LAST_CARD = auto()  # it empties the hand, with no stock to draw from
    UNBEATABLE = auto()  # no card that the defender could hold beats it
    FORCES_TRUMP = auto()  # only a trump can
    KEEPS_TRUMP = auto()  # it spends no trump
    NO_NEW_RANK = auto()  # the cover's rank is on the table already
    RANK_EXHAUSTED = auto()  # nobody else can hold the cover's rank
    AVOIDS_KNOWN_RANK = auto()  # an opponent is known to hold `card`, of the other cover's rank
    FOLLOW_UP = auto()  # `number` more plain cards of its rank are in hand
    KEEPS_PAIR = auto()  # the other move parts plain cards of one rank
    KEEPS_HIGHER = auto()  # both are trumps or both plain, and it is the lower
    LONG_SUIT = auto()  # the hand has `number` of its plain suit, more than of the other's
    PASSES_ATTACK_ON = auto()  # a transfer leaves `number` cards for the next player
    AVOIDS_PICKING_UP = auto()  # a take would add `number` cards
    CANNOT_COVER_ALL = auto()
    GAINS_TRUMPS = auto()  # a take picks up `number` trumps
    GAINS_RANK = auto()  # a take picks up `card`, a rank that is in hand
    KEEPS_CARD = auto()
    DENIES_TRUMP = auto()  # the other move hands a trump to a defender who is taking
    LOADS_TAKER = auto()  # the defender is taking, so the card is gone for good
    DRAWS_FRESH = auto()  # it makes room for a card from the stock
    PRESSES = auto()  # the defender has to answer one more card
    KEEPS_SUIT = auto()  # the other card is the last of its plain suit in hand
    SPARES_PLAIN = auto()  # it spends a trump, one of `number`, where the other spends a plain card
    HARDER_TO_BEAT = auto()  # it is higher, and fewer cards that the defender could hold beat it
    JUDGEMENT = auto()  # nothing plainer parts them than the search's estimate, by which the other is worse


class Reason(NamedTuple):
    fact: Fact
    card: Card = NO_CARD
    number: int = 0


def differences(view: SeatView, move: Move, other: Move) -> Iterator[Reason]:
    """What `move` has that `other` lacks, the most telling first."""
    if move.card != NO_CARD and other.card == NO_CARD and view.hand.bit_count() == 1 and not view.public.stock:
        yield Reason(Fact.LAST_CARD)
    if move.kind in (TAKE, PASS):
        yield from _for_holding_back(view, move, other)
    elif move.kind is ATTACK:
        yield from _for_attacking(view, move, other)
    else:
        yield from _for_defending(view, move, other)
    if NO_CARD not in (move.card, other.card) and move.card != other.card:
        yield from _for_this_card(view, move.card, other.card)
    yield Reason(Fact.JUDGEMENT)


def _for_holding_back(view: SeatView, move: Move, other: Move) -> Iterator[Reason]:
    bout = view.public.bout
    if move.kind is TAKE and other.kind is COVER and not _can_cover(view, view.hand, bout.uncovered):
        yield Reason(Fact.CANNOT_COVER_ALL)
    if _is_trump(view, other.card):
        yield Reason(Fact.DENIES_TRUMP if bout.taken else Fact.KEEPS_TRUMP, other.card)
    if move.kind is TAKE:
        if trumps := bout.cards & OF_SUIT[view.public.trump]:
            yield Reason(Fact.GAINS_TRUMPS, number=trumps.bit_count())
        yield from _known_follow_up(view, other)
        if matching := bout.cards & sharing_a_rank(view.hand):
            yield Reason(Fact.GAINS_RANK, each(matching)[-1])
    if _partners(view, other.card):
        yield Reason(Fact.KEEPS_PAIR, other.card)
    yield Reason(Fact.KEEPS_CARD, other.card)


def _for_attacking(view: SeatView, move: Move, other: Move) -> Iterator[Reason]:
    public = view.public
    if public.bout.taken:
        if other.kind is PASS:
            yield Reason(Fact.LOADS_TAKER)
        return
    answers = _answers(view, move.card)
    other_answers = None if other.kind is PASS else _answers(view, other.card)
    plain = ~OF_SUIT[public.trump]
    if not answers and other_answers != 0:
        yield Reason(Fact.UNBEATABLE)
    partners = _partners(view, move.card)
    may_follow = not public.bout.plays and public.room > partners and not public.past.penalties[view.seat]
    if may_follow and partners > _partners(view, other.card):
        yield Reason(Fact.FOLLOW_UP, number=partners)
    needs_trump = answers and not answers & plain and not _is_trump(view, move.card)
    if needs_trump and (other_answers is None or other_answers & plain):
        yield Reason(Fact.FORCES_TRUMP)
    if other.kind is PASS:
        yield Reason(Fact.DRAWS_FRESH if _draws_more(view) else Fact.PRESSES)
    elif (
        rank_of(move.card) > rank_of(other.card)
        and other_answers
        and 0 < answers.bit_count() < other_answers.bit_count()
    ):
        yield Reason(Fact.HARDER_TO_BEAT, other.card)


def _for_defending(view: SeatView, move: Move, other: Move) -> Iterator[Reason]:
    bout = view.public.bout
    if move.kind is TRANSFER and other.kind is not TRANSFER:
        yield Reason(Fact.PASSES_ATTACK_ON, number=bout.attacks + 1)
    if other.kind is TAKE:
        yield Reason(Fact.AVOIDS_PICKING_UP, number=len(bout.plays))
    if move.kind is COVER and other.kind is COVER and view.public.room:
        on_table, hidden = sharing_a_rank(bout.cards), sharing_a_rank(_held_by_others(view))
        if not on_table >> other.card & 1 and hidden >> other.card & 1:
            if on_table >> move.card & 1:
                yield Reason(Fact.NO_NEW_RANK)
            elif not hidden >> move.card & 1:
                yield Reason(Fact.RANK_EXHAUSTED)
        if not any(_known_follow_up(view, move)):
            yield from _known_follow_up(view, other)


def _for_this_card(view: SeatView, card: Card, other: Card) -> Iterator[Reason]:
    is_trump, other_is_trump = _is_trump(view, card), _is_trump(view, other)
    length, other_length = ((view.hand & OF_SUIT[suit_of(one)]).bit_count() for one in (card, other))
    if other_is_trump and not is_trump:
        yield Reason(Fact.KEEPS_TRUMP, other)
    if is_trump == other_is_trump and rank_of(card) < rank_of(other):
        yield Reason(Fact.KEEPS_HIGHER, other)
    if _partners(view, other) and not _partners(view, card):
        yield Reason(Fact.KEEPS_PAIR, other)
    if not is_trump and not other_is_trump and length > other_length:
        yield Reason(Fact.KEEPS_SUIT, other) if other_length == 1 else Reason(Fact.LONG_SUIT, other, length)
    if is_trump and not other_is_trump and length > 1:
        yield Reason(Fact.SPARES_PLAIN, other, length)


def _known_follow_up(view: SeatView, cover: Move) -> Iterator[Reason]:
    public = view.public
    if cover.kind is COVER and public.room:
        new_rank = sharing_a_rank(1 << cover.card) & ~sharing_a_rank(public.bout.cards)
        attacker = public.bout.attacker
        if not public.past.penalties[attacker] and (known := _surely_held(view, attacker) & new_rank):
            yield Reason(Fact.AVOIDS_KNOWN_RANK, each(known)[0])


def _is_trump(view: SeatView, card: Card) -> bool:
    return suit_of(card) == view.public.trump


def _partners(view: SeatView, card: Card) -> int:
    """How many other plain cards of this plain card's rank are in hand."""
    plain = view.hand & ~OF_SUIT[view.public.trump]
    return (plain & sharing_a_rank(plain & 1 << card) & ~(1 << card)).bit_count()


def _could_hold(view: SeatView, seat: int) -> Cards:
    known = view.public.known[seat]
    return known if known.bit_count() == view.public.counts[seat] else known | unseen(view)


def _surely_held(view: SeatView, seat: int) -> Cards:
    possible = _could_hold(view, seat)
    return possible if possible.bit_count() == view.public.counts[seat] else view.public.known[seat]


def _held_by_others(view: SeatView) -> Cards:
    cards = 0
    for seat in range(len(view.public.counts)):
        cards |= 0 if seat == view.seat else _could_hold(view, seat)
    return cards


def _answers(view: SeatView, card: Card) -> Cards:
    return _could_hold(view, view.public.bout.defender) & BEATERS[view.public.trump][card]


def _can_cover(view: SeatView, hand: Cards, targets: Cards) -> bool:
    # With trumps answered first, the cheapest cover never spoils a later one.
    trumps = OF_SUIT[view.public.trump]
    for target in each(targets & trumps) + each(targets & ~trumps):
        covers = hand & BEATERS[view.public.trump][target]
        if not covers:
            return False
        hand ^= 1 << each(covers & ~trumps or covers)[0]
    return True


def _draws_more(view: SeatView) -> bool:
    """Whether playing one more card surely earns one more from the stock: the leader draws first."""
    short = HAND_SIZE - view.hand.bit_count()
    return view.seat == view.public.bout.leader and 0 <= short < view.public.stock
