"""How long something takes, and what it costs the server."""

import time
from collections.abc import Callable
from statistics import median

from benchmarks.baseline.measure import cpu_ms

Timing = dict[str, float]


def timed(work: Callable[[], object], pids: list[int], times: int, first: Callable[[], object] = object) -> Timing:
    """The median time, and the mean CPU of these processes and their children. `first` prepares each run."""
    seconds = []
    before = cpu_ms(pids)
    for _ in range(times):
        first()
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    return {"wall_ms": round(1000 * median(seconds), 1), "cpu_ms": round((cpu_ms(pids) - before) / times, 1)}
