"""Interpreter settings for a process that holds thousands of sockets and must answer each within milliseconds."""

import gc
import sys
from functools import partial

YOUNG_OBJECTS = 10_000
BLOCKS_A_ROUND = 150_000  # of live memory, for each round of young collections between two full ones


def tune_for_sockets() -> None:
    # A full collection pauses everyone, so leave out what was imported.
    gc.collect()
    gc.freeze()
    gc.callbacks.append(partial(_pace_full_collections, sys.getallocatedblocks()))
    gc.collect()
    # The event loop gives up the GIL at every socket call. By default a busy thread then keeps it for 5 ms.
    sys.setswitchinterval(0.0005)


def _pace_full_collections(imported: int, phase: str, details: dict[str, int]) -> None:
    """Only a full one frees a closed socket, but it takes longer the more are open, so it then comes less often."""
    if phase == "stop" and details["generation"] == 2:
        gc.set_threshold(YOUNG_OBJECTS, 1, 1 + max(0, sys.getallocatedblocks() - imported) // BLOCKS_A_ROUND)
