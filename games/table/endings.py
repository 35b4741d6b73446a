"""The end of a game: its last step, the coins and the ratings stand or fall together."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import connection, transaction

from accounts.coins import ledger
from games.history.standings import Rating, rate
from games.live.news import announce
from games.lobby import rooms
from games.rules.moves import RESIGN, Move
from games.rules.pot import shares
from games.table.loading import payoff_of
from games.table.state import TableState
from games.table.store import line_of, store

# In SQL, because through the ORM an ending takes three times the CPU.
_END_GAME = """
    UPDATE table_game SET ended_at = %s, durak = %s, closed = %s, rated = rated AND %s WHERE id = %s RETURNING rated
"""
_SETTLE_SEAT = """
    UPDATE table_player SET coins = %s, rating = %s, rating_change = %s, provisional = %s, "left" = %s
    WHERE game_id = %s AND seat = %s
"""


class Ending(NamedTuple):
    """All that an ending changed on a room's page, so that no process has to read it back. It travels as lists."""

    room: int | None
    line: Sequence[Any]  # a store.Line
    payoffs: Sequence[Sequence[Any]]  # a scene.Payoff for each seat
    score: Sequence[Any] | None  # a snapshot.Score


@transaction.atomic
def end(state: TableState) -> Ending | None:
    """None means that another step took this number first, and nothing was changed."""
    setup, line = state.setup, line_of(state)
    durak = state.position.result if isinstance(state.position.result, int) else None
    # Locks go in one order everywhere: the room, the step, wallets, ratings.
    score = rooms.game_ended(setup.room_id, setup.game_id, durak, counted=not state.closed)
    if not store([line]):
        transaction.set_rollback(True)
        return None
    with connection.cursor() as cursor:
        ended_at = connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(state.at, UTC))
        cursor.execute(_END_GAME, [ended_at, durak, state.closed, not state.closed, setup.game_id])
        [(rated,)] = cursor.fetchall()
        users = [sitter.user_id for sitter in setup.sitters]
        taken = shares(state.position, setup.stake)
        ledger.settle(setup.game_id, {user: taken[seat] for seat, user in enumerate(users) if user})
        leavers = [] if state.closed else _leavers(state)
        ratings = [Rating()] * len(users) if state.closed else rate(users, durak, leavers, rated=bool(rated))
        outcomes = [(taken[seat] - setup.stake, *rating) for seat, rating in enumerate(ratings)]
        if setup.stake or leavers or rated:
            rows = [(*outcome, seat in leavers, setup.game_id, seat) for seat, outcome in enumerate(outcomes)]
            cursor.executemany(_SETTLE_SEAT, rows)
    ending = Ending(setup.room_id, line, [payoff_of(*outcome) for outcome in outcomes], score)
    announce("ending", **ending._asdict())
    return ending


def _leavers(state: TableState) -> list[int]:
    """Who left and did not return, the first to leave first."""
    last, away = state.step, [seat for seat in state.away if not state.excused >> seat & 1]
    return [*away, last.seat] if isinstance(last, Move) and last.kind is RESIGN else away
