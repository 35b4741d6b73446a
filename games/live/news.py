"""Telling every web process that something changed. News only makes things sooner: it may be lost."""

import asyncio
import logging
import os
import threading
from functools import cache, partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

from games.live.hub import NEWS_GROUP, hub

logger = logging.getLogger(__name__)


def announce(topic: str, **details: Any) -> None:
    """Once the current transaction commits, call every process's handlers for this topic with these details."""
    transaction.on_commit(partial(_send, {"type": topic, "details": details}))


def _send(message: dict[str, Any]) -> None:
    # Always from one loop: the in-memory layer is not thread-safe, and the Redis one connects anew for each.
    sent = asyncio.run_coroutine_threadsafe(_publish(message), hub.loop or _own_loop(os.getpid()))
    if not hub.loop:
        sent.result()  # a command may be about to exit


@cache
def _own_loop(_process_id: int) -> asyncio.AbstractEventLoop:
    """For a worker or a command. A forked child inherits no thread, so it needs its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="news", daemon=True).start()
    return loop


async def _publish(message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(NEWS_GROUP, message)
    except (RedisError, OSError) as error:
        logger.warning("News of %s was lost: %s", message["type"], error)
