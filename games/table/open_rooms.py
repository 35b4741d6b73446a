"""The rooms that this web process has open, and how news and ticks reach them."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from typing import Any, TypeAlias

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.lookups import Among
from games.live.batches import Batches
from games.live.hub import TICK_SECONDS, hub
from games.live.threads import in_thread
from games.lobby.models import Room, Seat
from games.rules.moves import Move, parse_move
from games.table import fragments
from games.table.endings import Ending
from games.table.live_room import LiveRoom
from games.table.loading import latest_step
from games.table.postgres import StepLink
from games.table.store import Line, store

Versions: TypeAlias = dict[int, tuple[int, int | None]]  # by a room's id, its own and its game's


class OpenRooms:
    def __init__(self) -> None:
        self.by_code: dict[str, LiveRoom] = {}
        self._by_id: dict[int, LiveRoom] = {}
        self._by_game: dict[int, LiveRoom] = {}
        self._keys: dict[LiveRoom, tuple[int, int]] = {}
        self.arrivals: Batches[int, None] = Batches(lambda user_ids: in_thread(_stamp, user_ids))
        self._versions: Batches[int, Versions] = Batches(lambda room_ids: in_thread(_versions, room_ids))
        self._writer: Batches[Line, set[int]]
        if settings.EMBEDDED:
            self._writer = Batches(lambda lines: in_thread(store, lines))
            hub.on("steps", self._follow)
        else:
            link = StepLink(self._follow)
            self._writer = Batches(link.store)
            hub.keep_running(link.keep_connected)
        hub.on("room", self._room_changed)
        hub.on("ending", self._game_ended)
        hub.on("hint", self._show_hint)
        hub.every_tick(self._compare_with_database)

    def enter(self, code: str) -> LiveRoom:
        if code not in self.by_code:
            self.by_code[code] = LiveRoom(code, self._writer.submit, self._index)
        live = self.by_code[code]
        live.visitors += 1
        return live

    async def catch_up(self, live: LiveRoom) -> None:
        """Make the room at least as new as the database is now. Many who arrive at once share one query."""
        await live.first_read()
        if live.room is None or _is_behind(live, await self._versions.submit(live.room.id)):
            await live.refresh()

    def exit(self, live: LiveRoom) -> None:
        live.visitors -= 1
        if not live.visitors:
            del self.by_code[live.code]
            self._index(live)

    def _index(self, live: LiveRoom) -> None:
        room_id, game_id = self._keys.pop(live, (0, 0))
        self._by_id.pop(room_id, None)
        self._by_game.pop(game_id, None)
        if live.room and live.visitors:
            room_id, game_id = self._keys[live] = live.room.id, live.room.game_id or 0
            self._by_id[room_id] = self._by_game[game_id] = live

    async def _follow(self, lines: Iterable[Sequence[Any]]) -> None:
        for line in lines:
            if live := self._by_game.get(line[0]):
                await live.follow(Line(*line))

    async def _room_changed(self, room: int) -> None:
        if live := self._by_id.get(room):
            live.refresh_soon()

    async def _game_ended(self, **details: Any) -> None:
        ending = Ending(**details)
        if live := self._by_id.get(ending.room or 0):
            await live.follow_ending(ending)

    async def _show_hint(self, game_id: int, version: int, user_id: int, move: str, why: str) -> None:
        live, advised = self._by_game.get(game_id), parse_move(move)
        if live is None or live.state is None or version < live.state.bout_since:
            return
        for audience in list(live.gallery.audiences.values()):
            if audience.user_id == user_id:
                await audience.push(fragments.hint(advised if isinstance(advised, Move) else None, why, version))

    async def _compare_with_database(self) -> None:
        """Catch up on lost news, and stamp the seats of those who are connected."""
        rooms = dict(self._by_id)
        present = [
            user_id
            for live in rooms.values()
            for user_id, _ in live.gallery.audiences
            if live.room and user_id is not None and user_id in live.room.seated
        ]
        versions = await in_thread(_versions_after_stamping, list(rooms), present) if rooms else {}
        for live in rooms.values():
            if _is_behind(live, versions):
                live.refresh_soon()


def _is_behind(live: LiveRoom, versions: Versions) -> bool:
    if live.room is None or live.room.id not in versions:
        return True
    room_version, game_version = versions[live.room.id]
    return room_version > live.room.version or (game_version or 0) > (live.state.version if live.state else 0)


def _stamp(user_ids: Collection[int]) -> None:
    now = timezone.now()
    # Every other tick is often enough. A seat that is locked waits for the next, which rules out a deadlock.
    due = Seat.objects.filter(Among(F("user"), user_ids), seen_at__lt=now - timedelta(seconds=1.5 * TICK_SECONDS))
    with transaction.atomic():
        Seat.objects.filter(pk__in=due.select_for_update(skip_locked=True, no_key=True)).update(seen_at=now)


def _versions(room_ids: Collection[int]) -> Versions:
    rows = Room.objects.filter(Among(F("pk"), room_ids)).values_list("pk", "version", latest_step("number", "game"))
    return {room_id: (version, number) for room_id, version, number in rows}


def _versions_after_stamping(room_ids: Collection[int], user_ids: Collection[int]) -> Versions:
    _stamp(user_ids)
    return _versions(room_ids)


open_rooms = OpenRooms()
