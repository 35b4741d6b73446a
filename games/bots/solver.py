"""The two-player ending, where nothing is hidden, searched to the last card."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from typing import TypeAlias

from games.rules import rights
from games.rules.bouts import MAX_IDLE_BOUTS
from games.rules.cards import OF_SUIT, Cards, lowest, weakest_first
from games.rules.judge import after, legal_moves
from games.rules.moves import ATTACK, COVER, NO_CARD, PASS, TAKE, TRANSFER, Move
from games.rules.position import Position

Opponent: TypeAlias = Callable[[Position, int], Move]

MAX_DEPTH = 300  # transfers can send cards round for 50 bouts at a time; stay well inside Python's stack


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

        mover = bout.defender if bout.uncovered and not taking else bout.attacker
        mine, situation = mover == self.seat, (hands[mover], bout.cards)
        moves = [self._opponent(position, mover)] if self._opponent and not mine else likely_first(position, mover)
        if (refutation := self._refutations.get(situation)) in moves:
            moves.remove(refutation)
            moves.insert(0, refutation)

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


def likely_first(position: Position, seat: int) -> list[Move]:
    """The awaited seat's moves, the likeliest to be good first. Uncovered cards are answered in one fixed order."""
    rules, trump, hands, _, bout, _, _ = position
    hand = hands[seat]
    if seat == bout.defender:
        target = lowest(bout.uncovered)
        covers = hand & rights.honest_cards(bout, trump, COVER, target)
        moves = [Move(seat, COVER, card, target) for card in weakest_first(covers, trump)]
        if rules.transfer and rights.bar_to_transfer(position, seat) is None:
            transfers = hand & rights.honest_cards(bout, trump, TRANSFER, NO_CARD)
            moves[:0] = [Move(seat, TRANSFER, card) for card in weakest_first(transfers, trump)]
        return [*moves, Move(seat, TAKE)]
    cards = hand & rights.honest_cards(bout, trump, ATTACK, NO_CARD)
    moves = [Move(seat, ATTACK, card) for card in weakest_first(cards, trump)]
    if bout.cards:
        before = (cards & ~OF_SUIT[trump]).bit_count() if bout.taken and cards != hand else len(moves)
        moves.insert(before, Move(seat, PASS))
    return moves
