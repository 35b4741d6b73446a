"""A move, as the numbers that the evaluation reads: what its player would hold and know once it is made."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.rules.cards import CLUBS, DECKS, EVERY_CARD, RANKS, Cards
from games.rules.moves import ATTACK, COVER, PASS, TAKE, TRANSFER, Move
from games.rules.position import Position
from games.rules.settings import HAND_SIZE

Column: TypeAlias = NDArray[np.int64]  # a number or a set of cards for each move
Features: TypeAlias = NDArray[np.uint8]  # a row for each move

WIDTH = 388


class Choice(NamedTuple):
    """Moves of one seat. Only what that seat can know is read from the position."""

    position: Position
    moves: Sequence[Move]


_KINDS = {kind: number for number, kind in enumerate((ATTACK, COVER, TRANSFER, TAKE, PASS))}
# Suits are turned round so that clubs are always trumps.
_TRUMPS, _PLAIN = CLUBS, EVERY_CARD ^ CLUBS


def _bands(*starts: str) -> list[Cards]:
    """The deck, cut at these ranks."""
    edges = [1 << 4 * RANKS.index(rank) for rank in starts]
    return [high - low for low, high in zip(edges, [*edges[1:], EVERY_CARD + 1], strict=True)]


_FINE = np.array([band & suits for suits in (_PLAIN, _TRUMPS) for band in _bands("2", *RANKS[4:])])
_COARSE = np.array([band & suits for suits in (_PLAIN, _TRUMPS) for band in _bands("2", "9", "Q")])
_STEPS = np.array([1, 2, 3, 4, 5, 6, 7, 9])


def features(choices: Sequence[Choice]) -> Features:
    """A row for each move of each choice, in order. Any change here needs new weights."""
    moves = [move for choice in choices for move in choice.moves]
    kind, card, target = np.array([(_KINDS[move.kind], move.card, move.target) for move in moves]).T
    known = np.repeat([_knowledge(*choice) for choice in choices], [len(choice.moves) for choice in choices], axis=0).T
    trump, stock, rival_count, attacks_left, defending, taken, *setting = known[7:]
    sets = np.vstack([known[:7], (1 << card + 1) >> 1, (1 << target + 1) >> 1])  # NO_CARD gives the empty set
    wrapped = CLUBS * ((1 << trump) - 1)
    sets = (sets & ~wrapped) >> trump | (sets & wrapped) << 4 - trump
    hand, rival, others, unseen, table, uncovered, face_up, card, target = sets

    # Make the move. Once the defender is taking, the table counts as part of their hand.
    hand, table = hand ^ card, table | card
    uncovered = uncovered ^ np.where(kind == _KINDS[COVER], target, card)
    attacks_left = attacks_left - ((card != 0) & (target == 0))
    defending, taken = defending & (kind != _KINDS[TRANSFER]), taken | (kind == _KINDS[TAKE])
    hand, rival = hand | table * (taken & defending), rival | table * (taken & ~defending)
    rival_count = rival_count + _count(table) * (taken & ~defending)
    open_cards = uncovered * (1 - taken)

    # Tops are the cards that the other side is not known to beat in their suit.
    held, beaten, fitting, covers = _count(hand), _under(hand), _sharing_a_rank(table), _over(open_cards)
    tops = hand & ~_under(rival)
    sure = np.where(rival & _TRUMPS, tops & _TRUMPS, tops)
    rival_tops = rival & ~beaten
    fine = [hand, rival, unseen, table, open_cards, _paired(hand), hand & fitting]
    coarse = [
        *(others, face_up, _paired(rival), tops, tops & ~_under(unseen | others), rival_tops, unseen & ~beaten),
        *(rival & fitting, (unseen | others) & fitting, rival_tops & fitting, (unseen | others) & fitting & ~beaten),
        *(hand & covers, rival & covers, unseen & covers, hand & _sharing_a_rank(rival)),
        hand & ~_sharing_a_rank(rival | others | unseen),
    ]
    to_draw = np.maximum(0, HAND_SIZE - held) + np.maximum(0, HAND_SIZE - rival_count)
    stepped = [
        *(held, held - 7, rival_count, rival_count - 7, rival_count - _count(rival), stock, (stock - 6) // 2),
        *(stock - to_draw + 3, attacks_left, _count(hand & _TRUMPS), _count(rival & _TRUMPS)),
        *_count(_ranks(np.array([hand & _PLAIN, hand & ~sure, hand & _PLAIN & ~tops, rival & _PLAIN, rival & beaten]))),
    ]
    flags = [
        *(defending, taken, open_cards != 0, kind == _KINDS[PASS], kind == _KINDS[TRANSFER], stock & 1, *setting),
        *(_count(_suits(hand & _PLAIN)), _count(_suits(rival & _PLAIN)), (rival & _TRUMPS) > (hand & _TRUMPS)),
    ]
    parts = [
        np.bitwise_count(np.array(fine).T[:, :, None] & _FINE),
        np.bitwise_count(np.array(coarse).T[:, :, None] & _COARSE),
        np.array(stepped).T[:, :, None] >= _STEPS,
        np.array(flags).T,
    ]
    return np.concatenate([part.reshape(len(kind), -1) for part in parts], axis=1, dtype=np.uint8, casting="unsafe")


def _knowledge(position: Position, moves: Sequence[Move]) -> tuple[int, ...]:
    """Seven sets of cards, then numbers. The rival is the defender, or for the defender the attacker."""
    rules, trump, hands, stock, bout, past, _ = position
    seat = moves[0].seat
    defending, players = seat == bout.defender, bout.players.bit_count()
    rival = bout.attacker if defending else bout.defender
    hand, face_up = hands[seat], 1 << stock[-1] if stock else 0
    elsewhere = DECKS[rules.deck] & ~(hand | bout.cards | past.discard | face_up)
    shown = elsewhere if players == 2 and len(stock) <= 1 else elsewhere & past.seen
    crowd = (0,) * 10
    if players > 2:
        left, right = position.next_in(seat), position.next_in(seat, -1)
        sizes = [cards.bit_count() for other, cards in enumerate(hands) if cards and other != seat] or [0]
        crowd = (
            *(1, players > 3, players - 2, seat == bout.attacker, right == bout.defender),
            *(rules.throw_in == "neighbours", min(sizes) // 2, max(sizes) // 2),
            *(hands[left].bit_count() // 2, hands[right].bit_count() // 2),
        )
    return (
        *(hand, shown & hands[rival], shown & ~hands[rival], elsewhere ^ shown, bout.cards, bout.uncovered, face_up),
        *(trump, len(stock), hands[rival].bit_count(), bout.limit - bout.attacks, defending, bout.taken),
        *(rules.transfer, rules.transfer and bout.cards == bout.uncovered, rules.deck == 24, rules.deck == 52),
        *(seat == bout.leader, *crowd),
    )


def _count(cards: Column) -> Column:
    return np.bitwise_count(cards).astype(np.int64)


def _ranks(cards: Column) -> Column:
    """One card for each rank among these."""
    return (cards | cards >> 1 | cards >> 2 | cards >> 3) & CLUBS


def _sharing_a_rank(cards: Column) -> Column:
    return _ranks(cards) * 0b1111


def _paired(cards: Column) -> Column:
    """Those that have another of their rank beside them."""
    in_each_rank = (cards & CLUBS) + (cards >> 1 & CLUBS) + (cards >> 2 & CLUBS) + (cards >> 3 & CLUBS)
    return cards & _sharing_a_rank(in_each_rank & ~CLUBS)


def _under(cards: Column) -> Column:
    """Every card that one of these outranks in its suit."""
    for shift in (4, 8, 16, 32):
        cards = cards | cards >> shift
    return cards >> 4


def _over(cards: Column) -> Column:
    """Every card that outranks one of these in its suit."""
    for shift in (4, 8, 16, 32):
        cards = cards | cards << shift
    return cards << 4 & EVERY_CARD


def _suits(cards: Column) -> Column:
    """One card for each suit among these."""
    return (cards | _under(cards)) & 0b1111
