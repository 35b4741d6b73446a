"""Making a step stand, from synchronous code. An ending settles everything in the same transaction."""

from collections.abc import Callable

from games.table.endings import end
from games.table.loading import caught_up, load
from games.table.scheduling import schedule_turn
from games.table.state import TableState
from games.table.store import line_of, store


def commit(state: TableState) -> bool:
    """Store the step that led to this state. False means that another step took its number first."""
    if state.over:
        return end(state) is not None
    stored = bool(store([line_of(state)]))
    if stored:
        schedule_turn(state)
    return stored


def change(game_id: int, decide: Callable[[TableState], TableState | None]) -> bool:
    """Commit what `decide` makes of a live game, asking again after each lost race. False if nothing was stored."""
    state = load(game_id)
    while not state.over and (proposed := decide(state)):
        if commit(proposed):
            return True
        state = caught_up(state)
    return False
