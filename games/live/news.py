"""Telling every web process that something changed. News only makes things sooner: it may be lost."""

import asyncio
import logging
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

from games.live.hub import NEWS_GROUP, hub

logger = logging.getLogger(__name__)


def announce(topic: str, **details: Any) -> None:
    """Once the current transaction commits, call every process's handlers for this topic with these details."""
    transaction.on_commit(partial(_send, {"type": topic, "details": details}))


def _send(message: dict[str, Any]) -> None:
    if hub.loop:
        # The in-memory layer is not thread-safe, and the Redis one would connect anew for each loop.
        asyncio.run_coroutine_threadsafe(_publish(message), hub.loop)
    else:
        async_to_sync(_publish)(message)


async def _publish(message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(NEWS_GROUP, message)
    except (RedisError, OSError) as error:
        logger.warning("News of %s was lost: %s", message["type"], error)
