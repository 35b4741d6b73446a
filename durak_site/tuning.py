"""Interpreter settings for a process that holds thousands of sockets and must answer each within milliseconds."""

import gc
import sys


def tune_for_sockets() -> None:
    # A full collection pauses everyone, so leave out what was imported, and have the collector count again without it.
    gc.collect()
    gc.freeze()
    gc.collect()
    # A closed socket is old, cyclic garbage. Python still waits for the old objects to grow by a quarter.
    gc.set_threshold(10_000, 1, 1)
    # The event loop gives up the GIL at every socket call. By default a busy thread then keeps it for 5 ms.
    sys.setswitchinterval(0.0005)
