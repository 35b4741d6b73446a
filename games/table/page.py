"""The table as a room's page first shows it; the socket takes over from there."""

import time

from django.utils.safestring import SafeString, mark_safe

from games.lobby.snapshot import RoomSnapshot
from games.rules.view import seat_view
from games.table.loading import load
from games.table.shell import shell
from games.table.staging import frame_of, scene_of
from games.table.state import TableState
from games.table.wording import active_language

NO_TABLE = mark_safe('<div id="table" hx-swap-oob="true"></div>')


def may_see(room: RoomSnapshot, state: TableState, user_id: int | None) -> bool:
    return state.setup.seat_of(user_id) is not None or room.may_watch(user_id)


def whole_table(room: RoomSnapshot, state: TableState | None, user_id: int | None) -> SafeString:
    if state is None or not may_see(room, state, user_id):
        return NO_TABLE
    scene, seat = scene_of(state, time.time(), active_language()), state.setup.seat_of(user_id)
    view = None if seat is None else seat_view(state.position, seat, scene.public)
    return shell(scene, view, frame_of(state.setup, room.code))


def table_html(room: RoomSnapshot, user_id: int | None) -> SafeString:
    return whole_table(room, load(room.game_id) if room.game_id else None, user_id)
