"""The one listener and the timers of a web process."""

from __future__ import annotations

import asyncio
import contextvars
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from channels.layers import get_channel_layer
from django.db import Error as DatabaseError
from django.utils import timezone
from redis import RedisError

from accounts.sessions import signed_in
from games.live import pulse
from games.live.models import Pulse
from games.live.threads import in_background, in_thread

if TYPE_CHECKING:
    from games.live.sockets import LiveSocket

logger = logging.getLogger(__name__)

NEWS_GROUP = "news"
TICK_SECONDS = 2
DATABASE_PATIENCE_SECONDS = 5
BEATS_AT_ONCE = 50


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.sockets: set[LiveSocket] = set()
        self.arriving: set[LiveSocket] = set()  # accepted, and waiting for the database
        self.paused = False  # the database is away
        self._handlers: dict[str, list[Callable[..., Awaitable[None]]]] = defaultdict(list)
        self._ticks: list[Callable[[], Awaitable[None]]] = []
        self._services: list[Callable[[], Coroutine[Any, Any, None]]] = [
            self._listen,
            self._keep_ticking,
            self._keep_stamping,
        ]
        self._process = uuid4()

    def on(self, topic: str, handler: Callable[..., Awaitable[None]]) -> None:
        """Await `handler(**details)` for each `news.announce(topic, **details)`. It must not dawdle."""
        self._handlers[topic].append(handler)

    def every_tick(self, check: Callable[[], Awaitable[None]]) -> None:
        """Await `check()` every two seconds while the database answers."""
        self._ticks.append(check)

    def keep_running(self, service: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._services.append(service)

    def start(self) -> None:
        if self.loop is None:
            self.loop = asyncio.get_running_loop()
            for service in self._services:
                # In an empty context, so as not to inherit the connection of the request that came first.
                contextvars.Context().run(in_background, service())

    async def set_paused(self, paused: bool) -> None:
        if paused != self.paused:
            self.paused = paused
            logger.warning("The database is away; games are paused" if paused else "The database is back")
            for socket in self.sockets | self.arriving:
                await socket.show_pause()

    async def _listen(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(NEWS_GROUP, channel)
                break
            except (RedisError, OSError) as error:
                logger.warning("Cannot listen for news yet: %s", error)
                await asyncio.sleep(1)
        while True:
            message = await layer.receive(channel)
            for handler in self._handlers[message["type"]]:
                await self._guarded(handler(**message["details"]))

    async def _keep_ticking(self) -> None:
        # Only ever one comparison, in a task of its own: a hung database must stop neither heartbeats nor the notice.
        comparing, began = None, 0.0
        while True:
            pace = asyncio.create_task(asyncio.sleep(TICK_SECONDS / 4 if self.paused else TICK_SECONDS))
            if comparing is None or comparing.done():
                comparing, began = asyncio.create_task(self._guarded(self._compare_with_database())), time.monotonic()
            elif time.monotonic() > began + DATABASE_PATIENCE_SECONDS:
                await self.set_paused(True)
            await self._beat()
            await pace

    async def _keep_stamping(self) -> None:
        while True:
            await asyncio.gather(self._guarded(self._stamp()), asyncio.sleep(pulse.WEB_STAMPS_EVERY.total_seconds()))

    async def _stamp(self) -> None:
        with suppress(DatabaseError):  # the tick tells the players
            await in_thread(pulse.stamp_web, self._process, timezone.now())

    async def _beat(self) -> None:
        """Spread over half a tick: a thousand heartbeats at once would hold up every move."""
        sockets = list(self.sockets)
        for number, socket in enumerate(sockets, start=1):
            await self._guarded(socket.keep_alive())
            if number % BEATS_AT_ONCE == 0 and not self.paused:
                await asyncio.sleep(TICK_SECONDS / 2 * BEATS_AT_ONCE / len(sockets))

    async def _compare_with_database(self) -> None:
        signed = [socket for socket in self.sockets if socket.user_id is not None]
        valid = await in_thread(signed_in, {socket.session_key for socket in signed})
        if self.paused:  # moves were refused, whether or not the sweep noticed anything
            await in_thread(pulse.stamp, Pulse.Name.OUTAGE, timezone.now())
            await self.set_paused(False)
        for socket in signed:
            if valid.get(socket.session_key) != socket.user_id:
                await socket.dismiss()
        for check in self._ticks:
            await self._guarded(check())

    async def _guarded(self, work: Awaitable[None]) -> None:
        try:
            await work
        except (DatabaseError, TimeoutError):
            await self.set_paused(True)
        except Exception:
            logger.exception("The hub carries on after a failure")


hub = Hub()
