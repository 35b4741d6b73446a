"""Running a search. The embedded site sends it to another process, because threads would share the interpreter."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

_Params = ParamSpec("_Params")
_Result = TypeVar("_Result")

_apart = False


def think_apart() -> None:
    """From now on, `think` uses other processes."""
    global _apart
    _apart = True


def think(search: Callable[_Params, _Result], *args: _Params.args, **kwargs: _Params.kwargs) -> _Result:
    """`search` is a function of games.bots; its arguments and result must pickle."""
    if not _apart:
        return search(*args, **kwargs)
    try:
        return _thinkers().submit(search, *args, **kwargs).result()
    except BrokenExecutor:
        _thinkers.cache_clear()
        raise


@cache
def _thinkers() -> ProcessPoolExecutor:
    # One each for the bots' worker and the reviews' worker.
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), initializer=_serve_the_parent)


def _serve_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
