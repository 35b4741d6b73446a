"""When the table stops waiting, and what it then plays."""

from typing import NamedTuple

from games.rules.cards import weakest_first
from games.rules.moves import ATTACK, PASS, TAKE, Move
from games.rules.position import Seats
from games.table.state import By, TableState

UNTIMED_SECONDS = 24 * 3600  # how long a game alone against bots waits
LOST_TASK_SECONDS = 1  # the sweep takes over a turn that its task has left this long


class Turn(NamedTuple):
    """A move that the server makes without waiting for a clock."""

    seat: int
    by: By
    at: float


def allowance(state: TableState) -> float | None:
    """The seconds that the awaited players get."""
    clock = state.setup.clock
    return clock / 3 if clock and state.position.bout.answered else clock


def server_turn(state: TableState) -> Turn | None:
    if not (state.setup.bots or state.away or state.skipping):
        return None
    answered = state.position.bout.answered
    if answered and state.awaited & state.skipping:
        return Turn(first_awaited(state, state.skipping), By.CLOCK, state.at)
    played_by_bots = state.setup.bots | sum(1 << seat for seat in state.away)
    if not state.awaited & played_by_bots:
        return None
    # The pace never depends on the bot's hand, which it would give away.
    if answered:
        pace = 0.3 if state.position.bout.passed else 0.7
    else:
        pace = 0.6 + state.version * 7 % 6 / 10 if state.position.bout.plays else 0.4
    return Turn(first_awaited(state, played_by_bots), By.BOT, state.clock_from + pace)


def due_at(state: TableState) -> float:
    """When the sweep must step in if nothing has followed."""
    if turn := server_turn(state):
        return turn.at + LOST_TASK_SECONDS
    return state.clock_from + (allowance(state) or UNTIMED_SECONDS)


def first_awaited(state: TableState, among: Seats = -1) -> int:
    """Clockwise from the attacker."""
    seats, attacker = len(state.position.hands), state.position.bout.attacker
    order = [seat % seats for seat in range(attacker, attacker + seats)]
    return next(seat for seat in order if (state.awaited & among) >> seat & 1)


def default_move(state: TableState, seat: int) -> Move:
    """What the server plays for an awaited seat: the lowest lead, a take or a pass."""
    position = state.position
    if not position.bout.plays:
        return Move(seat, ATTACK, weakest_first(position.hands[seat], position.trump)[0])
    return Move(seat, PASS if position.bout.answered else TAKE)
