"""`store` for a web process on PostgreSQL: one connection, on the event loop, that writes steps and hears others'.

It uses psycopg's libpq layer, because one reader can then wait for a result and for notifications alike.
"""

import asyncio
import json
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import psycopg
from django.db import OperationalError, connections
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGconn, PGresult

from games.live.hub import hub
from games.live.threads import in_background
from games.table.store import CHANNEL, POSTGRES_STATEMENT, Line, as_parameter

logger = logging.getLogger(__name__)

RECONNECT_SECONDS = 0.5


class StepLink:
    def __init__(self, heard: Callable[[list[Line]], Coroutine[Any, Any, None]]) -> None:
        self._heard = heard
        self._wire: PGconn | None = None
        self._socket = 0
        self._up = asyncio.Event()
        self._down = asyncio.Event()
        self._answer: asyncio.Future[set[int]] | None = None
        self._result: PGresult | None = None

    async def keep_connected(self) -> None:
        # Django's own cursor and adapters are for its synchronous connections.
        given = connections["default"].get_connection_params()
        parameters = {name: value for name, value in given.items() if name not in ("cursor_factory", "context")}
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(autocommit=True, **parameters) as connection:
                    await connection.execute(f"LISTEN {CHANNEL}")
                    await connection.execute(f"PREPARE store(text) AS {POSTGRES_STATEMENT % '$1'}")
                    await self._serve(connection.pgconn)
                # Whatever cut this connection cut the pool's too, and the pool would sleep between finding each dead.
                connections["default"].pool.drain()  # type: ignore[attr-defined]
            except psycopg.Error as error:
                logger.warning("Cannot connect to store steps: %s", error)
                await hub.set_paused(True)
                await asyncio.sleep(RECONNECT_SECONDS)

    async def store(self, lines: list[Line]) -> set[int]:
        """Raises OperationalError or TimeoutError when the outcome is unknown. One call at a time."""
        while self._wire is None:
            await asyncio.wait_for(self._up.wait(), 2 * RECONNECT_SECONDS)
        answer: asyncio.Future[set[int]] = asyncio.get_running_loop().create_future()
        self._answer = answer
        try:
            self._wire.send_query_prepared(b"store", [as_parameter(lines).encode()])
        except psycopg.Error:
            self.drop()
        return await answer

    def drop(self) -> None:
        """Give up on this connection and make another."""
        if self._answer:
            self._answer.set_exception(OperationalError("the connection for steps was lost"))
        if self._wire:
            # At once: libpq may have closed the socket, and the next visitor's could get its number.
            asyncio.get_running_loop().remove_reader(self._socket)
        self._wire = self._answer = self._result = None
        self._up.clear()
        self._down.set()

    async def _serve(self, wire: PGconn) -> None:
        wire.nonblocking = False  # one small statement at a time always fits the socket's buffer
        self._wire, self._socket = wire, wire.socket
        self._down.clear()
        self._up.set()
        asyncio.get_running_loop().add_reader(self._socket, self._read, wire)
        try:
            await self._down.wait()
        finally:
            self.drop()
            wire.finish()

    def _read(self, wire: PGconn) -> None:
        try:
            wire.consume_input()
        except psycopg.Error:
            self.drop()
            return
        while self._answer and not wire.is_busy():
            self._take(self._answer, wire.get_result())
        lines = []
        while notice := wire.notifies():
            if notice.be_pid != wire.backend_pid:
                lines.append(Line(*json.loads(notice.extra)))
        if lines:
            in_background(self._heard(lines))

    def _take(self, answer: asyncio.Future[set[int]], result: PGresult | None) -> None:
        """Rows mean nothing until the results end: the commit can still fail after them."""
        if result is not None and result.status == ExecStatus.TUPLES_OK:
            self._result = result
        elif result is None and (rows := self._result) is not None:
            self._answer = self._result = None
            answer.set_result({int(rows.get_value(row, 0) or 0) for row in range(rows.ntuples)})
        else:
            self.drop()
