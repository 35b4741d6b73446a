"""Fan-out: each fragment is drawn once for everyone who sees the same thing, and pushed only when it changes."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils import translation

from games.live.sockets import LiveSocket
from games.lobby import panels
from games.lobby.snapshot import RoomSnapshot
from games.rules.view import seat_view
from games.table import fragments
from games.table.page import may_see, whole_table
from games.table.scene import Scene
from games.table.staging import scene_of
from games.table.state import TableState


@dataclass(slots=True)
class Audience:
    """One player's tabs, or all the spectators, in one language."""

    user_id: int | None
    language: str
    sockets: set[LiveSocket] = field(default_factory=set)
    game_id: int | None = None  # of the table that they have been sent
    seat: int | None = None
    names: tuple[str, ...] = ()  # on that table's chairs, which no fragment replaces
    shown: dict[str, str] = field(default_factory=dict)

    def changes(self, drawn: dict[str, str]) -> str:
        shown = self.shown
        changed = [html for name, html in drawn.items() if shown.get(name) != html]
        shown.update(drawn)
        return "".join(changed)

    async def push(self, html: str) -> None:
        if html:
            for socket in tuple(self.sockets):
                await socket.push(html)


class Gallery:
    """Everyone in this process who has one room open."""

    def __init__(self) -> None:
        self.audiences: dict[tuple[int | None, str], Audience] = {}

    async def admit(self, socket: LiveSocket, room: RoomSnapshot, state: TableState | None) -> None:
        """Send a socket all that it may see, and from then on the changes."""
        key = (_viewer(socket.user_id, room, state), socket.language)
        audience = self.audiences.setdefault(key, Audience(*key))
        audience.sockets.add(socket)
        with translation.override(socket.language):
            beside = panels.fragments(room, audience.user_id)
            html = _set_table(audience, room, state) + "".join(beside.values())
        audience.shown.update(beside)
        await socket.push(html)

    def remove(self, socket: LiveSocket) -> None:
        for key, audience in list(self.audiences.items()):
            audience.sockets.discard(socket)
            if not audience.sockets:
                del self.audiences[key]

    async def show_room(self, room: RoomSnapshot, state: TableState | None) -> None:
        """After any change: seats, chat, a new deal, an ending."""
        moved = [
            socket
            for audience in self.audiences.values()
            for socket in audience.sockets
            if _viewer(socket.user_id, room, state) != audience.user_id
        ]
        for socket in moved:
            self.remove(socket)
        for audience in list(self.audiences.values()):
            visible = state.setup.game_id if state and may_see(room, state, audience.user_id) else None
            with translation.override(audience.language):
                if visible != audience.game_id or (state and visible and state.setup.names != audience.names):
                    html = _set_table(audience, room, state)
                else:
                    html = "".join(changes for _, changes in _table_changes([audience], state))
                html += audience.changes(panels.fragments(room, audience.user_id))
            await audience.push(html)
        for socket in moved:
            await self.admit(socket, room, state)

    async def show_step(self, state: TableState) -> None:
        for audience, html in _table_changes(self.audiences.values(), state):
            await audience.push(html)


def _viewer(user_id: int | None, room: RoomSnapshot, state: TableState | None) -> int | None:
    """People with no seat and no cards all see the same."""
    return user_id if user_id in room.seated or (state and state.setup.seat_of(user_id) is not None) else None


def _set_table(audience: Audience, room: RoomSnapshot, state: TableState | None) -> str:
    if state and may_see(room, state, audience.user_id):
        audience.game_id, audience.seat = state.setup.game_id, state.setup.seat_of(audience.user_id)
        audience.names = state.setup.names
    else:
        audience.game_id = audience.seat = None
    _table_changes([audience], state)  # the whole table holds every fragment, so note them as shown
    return whole_table(room, state, audience.user_id)


def _table_changes(audiences: Iterable[Audience], state: TableState | None) -> list[tuple[Audience, str]]:
    if state is None:
        return []
    drawn: dict[str, tuple[Scene, dict[str, str]]] = {}
    changes = []
    for audience in audiences:
        if audience.game_id == state.setup.game_id:
            language = audience.language
            if language not in drawn:
                scene = scene_of(state, time.time(), language)
                drawn[language] = scene, fragments.shared(scene, language)
            scene, shared = drawn[language]
            view = None if audience.seat is None else seat_view(state.position, audience.seat, scene.public)
            changes.append((audience, audience.changes(shared | fragments.personal(scene, view, language))))
    return changes
