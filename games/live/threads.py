"""Blocking work on behalf of the event loop."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.db import database_sync_to_async

_Params = ParamSpec("_Params")
_Result = TypeVar("_Result")

# Channels' default is one thread for every consumer, where a slow query would stall them all.
_threads = ThreadPoolExecutor(max_workers=6, thread_name_prefix="live")
_running: set[asyncio.Task[None]] = set()


async def in_thread(work: Callable[_Params, _Result], *args: _Params.args, **kwargs: _Params.kwargs) -> _Result:
    result: _Result = await database_sync_to_async(work, thread_sensitive=False, executor=_threads)(*args, **kwargs)
    return result


def in_background(work: Coroutine[Any, Any, None]) -> None:
    # The loop holds tasks only weakly.
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
