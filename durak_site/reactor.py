"""The reactor that Daphne runs on."""

import asyncio

from twisted.internet.abstract import FileDescriptor
from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.main import installReactor
from twisted.python.failure import Failure


class EagerReactor(AsyncioSelectorReactor):
    """Writes at the loop's next turn, and has the loop watch a socket only if that did not finish the job.

    Twisted's own starts and stops watching for every push, which took a quarter of the cost of a move.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._due: set[FileDescriptor] = set()
        super().__init__(loop)

    def addWriter(self, writer: FileDescriptor) -> None:  # noqa: N802
        if writer not in self._due:
            self._due.add(writer)
            self._loop.call_soon(self._write, writer)

    def removeWriter(self, writer: FileDescriptor) -> None:  # noqa: N802
        self._due.discard(writer)
        super().removeWriter(writer)

    def _write(self, writer: FileDescriptor) -> None:
        if writer not in self._due:
            return
        try:
            # It removes the writer once nothing is left, and returns a reason if the connection is over.
            if reason := writer.doWrite():
                writer.stopReading()
                writer.stopWriting()
                writer.connectionLost(Failure(reason))
        finally:
            if writer in self._due:
                self._due.remove(writer)
                super().addWriter(writer)


def install() -> asyncio.AbstractEventLoop:
    """Call it before importing `daphne.server`, which keeps an asyncio reactor that it finds."""
    loop = asyncio.SelectorEventLoop()
    installReactor(EagerReactor(loop))
    return loop
