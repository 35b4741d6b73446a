"""The sweep: what happens to a game when nobody moves."""

import time
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from games.live.news import announce
from games.live.pulse import Uptime
from games.live.sweeps import sparing_the_rest
from games.lobby.models import Seat
from games.rules.moves import PASS
from games.rules.position import each_seat
from games.table.absence import after_closing, after_leaving
from games.table.commit import commit
from games.table.loading import latest_step, load
from games.table.models import Closure, Game
from games.table.scheduling import schedule_turn
from games.table.state import By, Happening, TableState, advance
from games.table.turns import default_move, due_at, server_turn

CONNECTED_WITHIN = timedelta(seconds=10)
ABANDONED_AFTER = timedelta(minutes=2)
MISSES_THAT_MEAN_LEAVING = 2
RESTARTS_A_TURN = 3  # or a web process that keeps crashing would stop every clock on the site
GAMES_A_SWEEP = 100  # a longer sweep would be taken for an outage
BOT_PATIENCE_SECONDS = 8  # past its due time; then the sweep moves for a bot whose workers are gone


def sweep_games(now: datetime, uptime: Uptime) -> None:
    live = Game.objects.filter(ended_at=None).annotate(due_at=latest_step("due_at"))
    lateness = []
    overdue = live.filter(due_at__lte=min(now, uptime.served_until).timestamp()).order_by("due_at")
    for game_id, due in overdue.values_list("pk", "due_at")[:GAMES_A_SWEEP]:
        with sparing_the_rest("game", game_id):
            _step_in(load(game_id), now, uptime.calm_since)
        lateness.append(time.time() - due)
    if lateness:
        announce("lateness", seconds=lateness)


def close_abandoned(now: datetime, calm_since: datetime) -> None:
    """Close each game of two or more people at which none has been connected for two minutes."""
    cutoff = now - ABANDONED_AFTER
    if calm_since > cutoff:
        return
    present = Seat.objects.filter(room=OuterRef("room"), user__isnull=False, seen_at__gt=cutoff)
    timed = Q(ended_at=None, clock__isnull=False, started_at__lte=cutoff)
    # Whoever walks out leaves no seat behind to tell when they were last seen.
    deserted = Game.objects.filter(timed, ~Exists(present)).exclude(room__emptied_at__gt=cutoff)
    for game_id in deserted.values_list("pk", flat=True)[:GAMES_A_SWEEP]:
        with sparing_the_rest("game", game_id):
            state = load(game_id)
            if not state.over:
                commit(after_closing(state, Closure.ABANDONED, now.timestamp()))


def _step_in(state: TableState, now: datetime, calm_since: datetime) -> None:
    at = now.timestamp()
    if state.over or at < due_at(state):
        return
    if turn := server_turn(state):
        if turn.by is By.BOT and at < max(due_at(state), calm_since.timestamp()) + BOT_PATIENCE_SECONDS:
            schedule_turn(state)
        else:
            commit(advance(state, str(default_move(state, turn.seat)), turn.by, at))
        return
    if state.setup.clock is None:
        commit(after_closing(state, Closure.ABANDONED, at))
        return
    connected = _connected_seats(state, now)
    interrupted = state.clock_from < calm_since.timestamp()
    if not connected or (interrupted and state.restarts < RESTARTS_A_TURN):
        commit(advance(state, (Happening.RESTART if connected else Happening.WAIT).value, By.TABLE, at))
        return
    for seat in each_seat(state.awaited):
        if interrupted:
            state = advance(state, str(default_move(state, seat)), By.TABLE, at)
        else:
            state = _timed_out(state, seat, at, witnessed=bool(connected - {seat}))
        if not commit(state):
            return


def _timed_out(state: TableState, seat: int, at: float, *, witnessed: bool) -> TableState:
    move = default_move(state, seat)
    leaves = move.kind is not PASS and witnessed and state.missed[seat] + 1 >= MISSES_THAT_MEAN_LEAVING
    return (after_leaving(state, seat, By.CLOCK, at) if leaves else None) or advance(state, str(move), By.CLOCK, at)


def _connected_seats(state: TableState, now: datetime) -> set[int]:
    present = Seat.objects.filter(room=state.setup.room_id or 0, seen_at__gt=now - CONNECTED_WITHIN)
    seats = {state.setup.seat_of(user_id) for user_id in present.values_list("user", flat=True)}
    return {seat for seat in seats if seat is not None}
