"""The two-player ending, where nothing is hidden, searched to the last card."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from functools import lru_cache
from typing import TypeAlias

from games.rules import rights
from games.rules.bouts import MAX_IDLE_BOUTS
from games.rules.cards import OF_SUIT, Card, Cards, Suit, lowest, sharing_a_rank, weakest_first
from games.rules.judge import after, legal_moves
from games.rules.moves import ATTACK, COVER, NO_CARD, PASS, TAKE, TRANSFER, Kind, Move
from games.rules.position import Position
from games.rules.settings import MAX_SEATS

Opponent: TypeAlias = Callable[[Position, int], Move]

MAX_DEPTH = 300  # transfers can send cards round for 50 bouts at a time; stay well inside Python's stack
_TAKES, _PASSES = ([Move(seat, kind) for seat in range(MAX_SEATS)] for kind in (TAKE, PASS))


class Outcome(IntEnum):
    LOSS = 0
    DRAW = 1
    WIN = 2


class OutOfWork(Exception):
    pass


class Solver:
    """Proves what one seat can force, within an allowance of moves played. Memory grows no faster than that.

    Given an `opponent`, it proves what can be done against that player rather than against every reply.
    """

    def __init__(self, seat: int, work: int, opponent: Opponent | None = None) -> None:
        self.seat = seat
        self.work = work
        self._opponent = opponent
        self._proved: dict[Outcome, dict[Hashable, bool]] = {Outcome.WIN: {}, Outcome.DRAW: {}}
        self._refutations: dict[tuple[Cards, Cards], Move] = {}

    def outcome(self, position: Position, *, hopeful: bool = False) -> Outcome:
        """What best play gives. `hopeful` looks for the win first, quicker if there is one. Raises OutOfWork."""
        if hopeful and self.secures(position, Outcome.WIN):
            return Outcome.WIN
        if not self.secures(position, Outcome.DRAW):
            return Outcome.LOSS
        return Outcome.WIN if self.secures(position, Outcome.WIN) else Outcome.DRAW

    def secures(self, position: Position, goal: Outcome, depth: int = 0) -> bool:
        """Whether the seat can force this outcome or a better one. Raises OutOfWork."""
        rules, _, hands, stock, bout, past, result = position
        if result is not None:
            return goal is Outcome.DRAW if result == "draw" else result != self.seat
        taking = bout.taken_after is not None
        # Without transfers every take shortens the attacker's hand, so idle bouts are too few to end the game.
        idle = past.idle_bouts if rules.transfer or past.idle_bouts + rules.deck >= MAX_IDLE_BOUTS else 0
        key = (hands, bout.cards, bout.uncovered, bout.attacker, taking, idle, bout.limit, stock and bout.leader)
        proved = self._proved[goal]
        if (known := proved.get(key)) is not None:
            return known

        if (taking or not bout.cards) and runs_out(position):
            return bout.attacker == self.seat

        mover = bout.defender if bout.uncovered and not taking else bout.attacker
        mine, situation = mover == self.seat, (hands[mover], bout.cards)
        moves = (self._opponent(position, mover),) if self._opponent and not mine else likely_first(position, mover)
        if (refutation := self._refutations.get(situation)) and refutation in moves[1:]:
            moves = (refutation, *[move for move in moves if move != refutation])

        secured = not mine
        for move in moves:
            if self._after(position, move, goal, depth) is mine:
                secured, self._refutations[situation] = mine, move
                break
        if secured and mine and move.kind is TRANSFER and not self._opponent:
            # The one race that matters: a quick throw-in can spoil a transfer. Take the opponent to win it.
            throw_ins, _ = legal_moves(position, bout.attacker)
            secured = all(self._after(position, throw_in, goal, depth) for throw_in in throw_ins)
        proved[key] = secured
        return secured

    def _after(self, position: Position, move: Move, goal: Outcome, depth: int) -> bool:
        self.work -= 1
        if self.work < 0 or depth > MAX_DEPTH:
            raise OutOfWork
        return self.secures(after(position, move), goal, depth + 1)


def runs_out(position: Position) -> bool:
    """Whether the attacker, to lead or with the defender taking, wins without a search.

    They lead what cannot be beaten, weakest first, and then all that is left, which is of one rank.
    """
    rules, trump, hands, stock, bout, past, _ = position
    if stock or rules.transfer or past.idle_bouts + rules.deck >= MAX_IDLE_BOUTS:
        return False
    hand, defence = hands[bout.attacker], hands[bout.defender] | bout.cards
    rest = hand & _beaten_by(defence, trump)
    return sharing_a_rank(rest).bit_count() <= 4 and (defence | hand ^ rest).bit_count() > rest.bit_count()


def likely_first(position: Position, seat: int) -> tuple[Move, ...]:
    """The awaited seat's moves, the likeliest to be good first. Uncovered cards are answered in one fixed order."""
    rules, trump, hands, _, bout, _, _ = position
    hand = hands[seat]
    if seat == bout.defender:
        target = lowest(bout.uncovered)
        covers = hand & rights.honest_cards(bout, trump, COVER, target)
        inviting = covers & sharing_a_rank(hands[bout.attacker]) & ~sharing_a_rank(bout.cards)
        moves = _plays(seat, COVER, covers ^ inviting, target, trump) + _plays(seat, COVER, inviting, target, trump)
        if rules.transfer and rights.bar_to_transfer(position, seat) is None:
            transfers = hand & rights.honest_cards(bout, trump, TRANSFER, NO_CARD)
            moves = _plays(seat, TRANSFER, transfers, NO_CARD, trump) + moves
        return (*moves, _TAKES[seat])
    cards = hand & rights.honest_cards(bout, trump, ATTACK, NO_CARD)
    moves = _plays(seat, ATTACK, cards, NO_CARD, trump)
    if not bout.cards:
        return moves
    before = len(moves) if bout.taken_after is None or cards == hand else (cards & ~OF_SUIT[trump]).bit_count()
    return (*moves[:before], _PASSES[seat], *moves[before:])


@lru_cache(maxsize=4096)
def _plays(seat: int, kind: Kind, cards: Cards, target: Card, trump: Suit) -> tuple[Move, ...]:
    return tuple([Move(seat, kind, card, target) for card in weakest_first(cards, trump)])


@lru_cache(maxsize=4096)
def _beaten_by(hand: Cards, trump: Suit) -> Cards:
    beaten = ~OF_SUIT[trump] if hand & OF_SUIT[trump] else 0
    for suit in OF_SUIT:
        beaten |= suit & (1 << (hand & suit).bit_length()) - 1
    return beaten
