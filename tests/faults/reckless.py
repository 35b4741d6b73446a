"""The site with its commit order broken, to show that the fault run can fail: a move is shown, and stored later."""

import asyncio
from contextlib import suppress

from durak_site.asgi import application
from games.live.threads import in_background, in_thread
from games.table.live_room import LiveRoom
from games.table.store import line_of, store

__all__ = ["application"]
_committed = LiveRoom._committed  # noqa: SLF001


async def _store_later(state):
    await asyncio.sleep(0.3)
    with suppress(Exception):
        await in_thread(store, [line_of(state)])


async def _shown_first(live, state):
    if state.over:
        return await _committed(live, state)
    await live._show_step(state)  # noqa: SLF001
    in_background(_store_later(state))
    return True


LiveRoom._committed = _shown_first  # noqa: SLF001
