"""A web process's copy of one room and its game. It is a cache: when in doubt, it reads the database."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from django.db import Error as DatabaseError
from django.utils.translation import gettext_noop

from accounts.models import User
from games.live.hub import hub
from games.live.threads import in_background, in_thread
from games.lobby import snapshot
from games.lobby.models import Room
from games.lobby.snapshot import RoomSnapshot, Score
from games.table import loading
from games.table.audiences import Gallery
from games.table.endings import Ending, end
from games.table.intents import Intent, judge
from games.table.scene import Payoff
from games.table.scheduling import schedule_turn
from games.table.state import By, Setup, TableState, advance
from games.table.store import Line, line_of
from games.table.turns import server_turn

NOT_PLAYING = gettext_noop("You are not playing at this table.")


class LiveRoom:
    def __init__(self, code: str, write: Callable[[Line], Awaitable[set[int]]], loaded: Callable[..., None]) -> None:
        self.code = code
        self.room: RoomSnapshot | None = None
        self.state: TableState | None = None
        self.gallery = Gallery()
        self.visitors = 0  # sockets, including those still waiting for the first read
        self._write = write
        self._loaded = loaded
        self._moving = asyncio.Lock()  # a batch may hold only one step of a game
        self._reading = asyncio.Lock()
        self._reads_begun = self._reads_done = 0

    async def play(self, user_id: int, intent: Intent) -> str | None:
        """Judge, commit and show a player's move, or return the sentence that refuses it."""
        async with self._moving:
            fresh = False
            while True:
                outcome = self._judged(user_id, intent)
                if isinstance(outcome, str):
                    if fresh:
                        return outcome
                elif await self._committed(outcome):
                    return None
                await self.refresh()
                fresh = True

    async def follow(self, line: Line) -> None:
        """News of a step, from any process."""
        state = self.state
        if state is None or line.game_id != state.setup.game_id or line.number <= state.version:
            return
        if line.number == state.version + 1:
            state = advance(state, line.text, By(line.by), line.at)
            if not state.over:
                await self._show_step(state)
            return  # an ending has news of its own
        self.refresh_soon()

    async def follow_ending(self, ending: Ending) -> None:
        """Shown at once if it is the very next change to both the room and its game."""
        room, state, line = self.room, self.state, Line(*ending.line)
        score = Score(*ending.score) if ending.score else None
        if room and score and score.version <= room.version:
            return
        follows = state and (line.game_id, line.number) == (state.setup.game_id, state.version + 1)
        if room and state and score and follows and score.version == room.version + 1:
            setup = replace(state.setup, payoffs=tuple(map(Payoff._make, ending.payoffs)))
            self.state = advance(state, line.text, By(line.by), line.at)._replace(setup=setup)
            self.room = room.after(score)
            await self.gallery.show_room(self.room, self.state)
        else:
            self.refresh_soon()

    async def refresh(self) -> None:
        """Read the room and its game, in a read that begins after this call, and show what changed."""
        begun = self._reads_begun
        async with self._reading:
            if self._reads_done > begun:
                return
            self._reads_begun += 1
            room, state = await in_thread(_read, self.code, self.room, self.state)
            self._reads_done = self._reads_begun
            current = self.state
            if state and current and current.setup.game_id == state.setup.game_id and current.version > state.version:
                state = current  # news overtook the read
            if room and self.room and self.room.version > room.version:
                room = self.room
            unchanged = room is self.room and state is current
            self.room, self.state = room, state
            self._loaded(self)
            if room is None:
                for audience in list(self.gallery.audiences.values()):
                    for socket in list(audience.sockets):
                        await socket.dismiss()
            elif not unchanged:
                await self.gallery.show_room(room, state)

    async def first_read(self) -> None:
        """Wait for it, if it is under way."""
        if self.room is None:
            async with self._reading:
                pass

    def refresh_soon(self) -> None:
        in_background(self._refresh_or_pause())

    async def _refresh_or_pause(self) -> None:
        try:
            await self.refresh()
        except DatabaseError:
            await hub.set_paused(True)

    def _judged(self, user_id: int, intent: Intent) -> TableState | str:
        if self.room is None or self.state is None or user_id not in self.room.seated:
            return NOT_PLAYING
        seat = self.state.setup.seat_of(user_id)
        return NOT_PLAYING if seat is None else judge(self.state, seat, intent, time.time())

    async def _committed(self, state: TableState) -> bool:
        if state.over:
            if ending := await in_thread(end, state):
                await self.follow_ending(ending)
            return ending is not None
        if state.setup.game_id not in await self._write(line_of(state)):
            return False
        await self._show_step(state)
        if server_turn(state):
            in_background(in_thread(schedule_turn, state))
        return True

    async def _show_step(self, state: TableState) -> None:
        current = self.state
        if current and current.setup.game_id == state.setup.game_id and current.version < state.version:
            self.state = state
            await self.gallery.show_step(state)


def _read(
    code: str, room: RoomSnapshot | None, state: TableState | None
) -> tuple[RoomSnapshot | None, TableState | None]:
    found = Room.objects.filter(code=code).first()
    if found is None:
        return None, None
    if room is None or room.version != found.version:
        room = snapshot.take(found)
    if room.game_id is None:
        return room, None
    if state and state.setup.game_id == room.game_id and not _renamed(room, state.setup):
        return room, state if state.over else loading.caught_up(state)
    return room, loading.load(room.game_id)


def _renamed(room: RoomSnapshot, setup: Setup) -> bool:
    """A guest may sign up in mid-game, a moderator may change a bad name, and a leaver may delete their account."""
    dealt_in = {sitter.user_id: sitter.name for sitter in setup.sitters if sitter.user_id}
    names = {sitter.user_id: sitter.name for sitter in room.sitters}
    if stood_up := dealt_in.keys() - room.seated:
        names.update(User.objects.filter(pk__in=stood_up).values_list("pk", "username"))
    return any(names.get(user_id) != name for user_id, name in dealt_in.items())
