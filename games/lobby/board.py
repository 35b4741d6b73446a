"""Keeps every open lobby page in this process up to date.

However many rooms change, they are read once a second; however many people watch, each language and filter is
drawn once.
"""

import asyncio
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db import Error as DatabaseError
from django.utils import translation

from games.live.hub import hub
from games.live.sockets import LiveSocket
from games.live.threads import in_background, in_thread
from games.lobby import filters, rows
from games.lobby.listing import Listed, Selection, catalogue, select

REST_SECONDS = 1
LONGEST_QUERY = 200


class Interest(NamedTuple):
    language: str
    wanted: filters.Filter
    most: int


@dataclass
class Audience:
    shown: Selection
    sockets: set[LiveSocket] = field(default_factory=set)
    whole: str = ""  # drawn for the first who joins after a change


class Board:
    def __init__(self) -> None:
        self._audiences: dict[Interest, Audience] = {}
        self._tables: list[Listed] = []
        self._turn = asyncio.Lock()  # a newcomer's whole list must not cross a change on its way out
        self._stale = self._following = False

    async def join(self, socket: LiveSocket, interest: Interest) -> None:
        async with self._turn:
            if not self._audiences:  # nobody was watching, so nothing was kept up
                self._tables = await in_thread(catalogue.current)
            if interest not in self._audiences:
                self._audiences[interest] = Audience(select(self._tables, interest.wanted, interest.most))
            audience = self._audiences[interest]
            audience.sockets.add(socket)
            if not audience.whole:
                with translation.override(interest.language):
                    audience.whole = "".join(rows.whole(audience.shown).values())
            await socket.push(audience.whole)

    def leave(self, socket: LiveSocket, interest: Interest) -> None:
        if audience := self._audiences.get(interest):
            audience.sockets.discard(socket)
            if not audience.sockets:
                del self._audiences[interest]

    async def notice(self, **_details: Any) -> None:
        self._stale = True
        if not self._following and (self._audiences or self._turn.locked()):
            self._following = True
            in_background(self._follow())

    async def _follow(self) -> None:
        try:
            while self._stale:
                self._stale = False
                await self.refresh()
                await asyncio.sleep(REST_SECONDS)
        except DatabaseError:
            await hub.set_paused(True)
        finally:
            self._following = False

    async def refresh(self) -> None:
        async with self._turn:
            before, self._tables = self._tables, await in_thread(catalogue.current)
            if before != self._tables:
                for interest, audience in list(self._audiences.items()):
                    await self._update(interest, audience)
                    await asyncio.sleep(0)  # moves go first

    async def _update(self, interest: Interest, audience: Audience) -> None:
        selection = select(self._tables, interest.wanted, interest.most)
        with translation.override(interest.language):
            html = rows.changes(audience.shown, selection)
        if html:
            audience.shown, audience.whole = selection, ""
            for socket in list(audience.sockets):
                await socket.push(html)


board = Board()
hub.on("room", board.notice)
hub.on("ending", board.notice)
hub.every_tick(board.notice)  # news may be lost


class LobbySocket(LiveSocket):
    """The address names the first filter, and the page sends `{"filter": "seats=2&deck=36"}` to change it."""

    interest: Interest | None = None

    async def opened(self) -> None:
        query = self.scope["query_string"].decode("latin-1")
        await self._watch(query, rows.HOME_ROWS if "brief=1" in query else rows.LOBBY_ROWS)

    async def heard(self, message: dict[str, Any]) -> None:
        if self.interest and isinstance(query := message.get("filter"), str):
            await self._watch(query, self.interest.most)
        else:
            await super().heard(message)

    async def _watch(self, query: str, most: int) -> None:
        interest = Interest(self.language, filters.from_query(query[:LONGEST_QUERY]), most)
        if interest != self.interest:
            await board.join(self, interest)
            self.closed()
            self.interest = interest

    def closed(self) -> None:
        if self.interest:
            board.leave(self, self.interest)
