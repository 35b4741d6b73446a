"""Many waiting callers, one query."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from games.live.threads import in_background

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")


class Batches(Generic[_Item, _Answer]):
    """Hands whatever is waiting to `handle`, one batch at a time and with no added delay."""

    def __init__(self, handle: Callable[[list[_Item]], Awaitable[_Answer]]) -> None:
        self._handle = handle
        self._waiting: list[tuple[_Item, asyncio.Future[_Answer]]] = []
        self._busy = False

    def submit(self, item: _Item) -> asyncio.Future[_Answer]:
        """The answer for the whole batch that this item went in."""
        answer: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if not self._busy:
            self._busy = True
            in_background(self._drain())
        return answer

    async def _drain(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            try:
                result = await self._handle([item for item, _ in batch])
            except Exception as error:
                for _, answer in batch:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for _, answer in batch:
                    if not answer.cancelled():
                        answer.set_result(result)
        self._busy = False
