"""Whether the database, the channel layer and the clock sweep are alive, as this web process finds them."""

import asyncio
import secrets
from contextlib import suppress
from datetime import datetime

from channels.layers import get_channel_layer
from django.db import Error as DatabaseError
from django.utils import timezone
from redis import RedisError

from games.live.batches import Batches
from games.live.hub import NEWS_GROUP, hub
from games.live.models import Pulse
from games.live.pulse import LONGEST_GAP
from games.live.threads import in_thread

PATIENCE_SECONDS = 2
ECHO_SECONDS = 0.25

_echoes: dict[str, asyncio.Event] = {}


async def report() -> dict[str, bool]:
    # Anyone may ask, so those who ask together share one examination.
    return await _examinations.submit(None)


async def _examine(_askers: list[None]) -> dict[str, bool]:
    (database, swept_at), layer = await asyncio.gather(_ask_database(), _hear_own_news())
    sweeping = swept_at is not None and timezone.now() - swept_at < LONGEST_GAP
    return {"database": database, "channel_layer": layer, "clock_sweep": sweeping}


async def _ask_database() -> tuple[bool, datetime | None]:
    sweeps = Pulse.objects.filter(name=Pulse.Name.SWEEP).values_list("at", flat=True)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return True, await in_thread(sweeps.first)
    except (DatabaseError, TimeoutError):
        return False, None


async def _hear_own_news() -> bool:
    """A ping would not do: it is the hub's subscription that must have survived."""
    layer, token = get_channel_layer(), secrets.token_hex(8)
    assert layer is not None
    heard = _echoes[token] = asyncio.Event()
    with suppress(RedisError, OSError):  # which includes TimeoutError
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not heard.is_set():  # a hub that has just started may not be listening yet
                await layer.group_send(NEWS_GROUP, {"type": "echo", "details": {"token": token}})
                with suppress(TimeoutError):
                    await asyncio.wait_for(heard.wait(), ECHO_SECONDS)
    return _echoes.pop(token).is_set()


async def _echoed(token: str) -> None:
    if token in _echoes:
        _echoes[token].set()


_examinations = Batches(_examine)
hub.on("echo", _echoed)
