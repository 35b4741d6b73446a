"""`store` for a web process on PostgreSQL: one connection, on the event loop, that writes steps and hears others'."""

import asyncio
import json
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import psycopg
from django.db import OperationalError, connections

from games.live.threads import in_background
from games.table.store import CHANNEL, POSTGRES_STATEMENT, Line, as_parameter

logger = logging.getLogger(__name__)

RECONNECT_SECONDS = 0.5


class StepLink:
    def __init__(self, heard: Callable[[list[Line]], Coroutine[Any, Any, None]]) -> None:
        self._heard = heard
        self._cursor: psycopg.AsyncCursor[Any] | None = None
        self._up = asyncio.Event()
        self._down = asyncio.Event()
        self._news: list[Line] = []
        self._socket = self._backend = 0

    async def keep_connected(self) -> None:
        # Django's own cursor and adapters are for its synchronous connections.
        given = connections["default"].get_connection_params()
        parameters = {name: value for name, value in given.items() if name not in ("cursor_factory", "context")}
        parameters.update(autocommit=True, prepare_threshold=0)
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(**parameters) as connection:
                    connection.add_notify_handler(lambda notice: self._note(notice.pid, notice.payload))
                    await connection.execute(f"LISTEN {CHANNEL}")
                    self._socket, self._backend = connection.fileno(), connection.info.backend_pid
                    self._cursor = connection.cursor()
                    self._down.clear()
                    self._up.set()
                    self._listen()
                    await self._down.wait()
            except psycopg.Error as error:
                logger.warning("Cannot connect to store steps: %s", error)
                await asyncio.sleep(RECONNECT_SECONDS)

    async def store(self, lines: list[Line]) -> set[int]:
        """Raises OperationalError when the outcome is unknown. One call at a time."""
        if self._cursor is None:
            await asyncio.wait_for(self._up.wait(), 2 * RECONNECT_SECONDS)
        cursor = self._cursor
        assert cursor is not None
        # psycopg reads the socket itself while a statement runs.
        asyncio.get_running_loop().remove_reader(self._socket)
        try:
            await cursor.execute(POSTGRES_STATEMENT, [as_parameter(lines)])
            stored = {row[0] for row in await cursor.fetchall()}
        except psycopg.Error as error:
            self._drop()
            raise OperationalError(type(error).__name__) from None  # its text could quote a move
        self._listen()
        return stored

    def _listen(self) -> None:
        asyncio.get_running_loop().add_reader(self._socket, self._read)
        self._pass_on()

    def _read(self) -> None:
        assert self._cursor is not None
        wire = self._cursor.connection.pgconn
        try:
            wire.consume_input()
        except psycopg.Error:
            self._drop()
            return
        while notice := wire.notifies():
            self._note(notice.be_pid, notice.extra.decode())
        self._pass_on()

    def _note(self, backend: int, payload: str) -> None:
        if backend != self._backend:
            self._news.append(Line(*json.loads(payload)))

    def _pass_on(self) -> None:
        if self._news:
            lines, self._news = self._news, []
            in_background(self._heard(lines))

    def _drop(self) -> None:
        asyncio.get_running_loop().remove_reader(self._socket)
        self._cursor = None
        self._up.clear()
        self._down.set()
