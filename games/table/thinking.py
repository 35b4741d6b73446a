"""Running a search. The embedded site sends it to another process, because threads would share the interpreter."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import ParamSpec, TypeVar

_Params = ParamSpec("_Params")
_Result = TypeVar("_Result")


class _Thinkers:
    """Processes that start when first needed, and again if one is killed. Its search is then done over."""

    def __init__(self) -> None:
        self._pool, self._stopped = _new_pool(), False
        self._changing = threading.Lock()

    def run(self, search: Callable[[], _Result]) -> _Result:
        pool = self._pool
        try:
            return self._submit(search).result()
        except BrokenExecutor:
            return self._submit(search, broken=pool).result()

    def stop(self) -> None:
        # Left to the interpreter's exit, a process that is still starting would find its queues gone.
        with self._changing:
            self._stopped = True
            self._pool.shutdown()

    def _submit(self, search: Callable[[], _Result], broken: ProcessPoolExecutor | None = None) -> Future[_Result]:
        with self._changing:
            if self._stopped:
                raise RuntimeError("The site is stopping.")
            if self._pool is broken:
                self._pool = _new_pool()
            # A terminal sends Ctrl-C to children too. One spawned here inherits the mask, and so never hears it.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            try:
                return self._pool.submit(search)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)


_thinkers: _Thinkers | None = None


@contextmanager
def thinking_apart() -> Iterator[None]:
    """For the life of a server: `think` uses other processes inside it, and refuses afterwards."""
    global _thinkers
    _thinkers = _Thinkers()
    try:
        yield
    finally:
        _thinkers.stop()


def think(search: Callable[_Params, _Result], *args: _Params.args, **kwargs: _Params.kwargs) -> _Result:
    """`search` is a function of games.bots; its arguments and result must pickle."""
    call = partial(search, *args, **kwargs)
    return _thinkers.run(call) if _thinkers else call()


def _new_pool() -> ProcessPoolExecutor:
    # One each for the bots' worker and the reviews' worker.
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), initializer=_watch_the_parent)


def _watch_the_parent() -> None:
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
