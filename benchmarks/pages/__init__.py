"""Every page, sweep and command, on a small database, a large one and one ten times larger."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from benchmarks.stage import production

SIZES = (100, 10_000, 100_000)  # players, and as many finished games


def pages() -> dict[str, Any]:
    """Each figure is a list, with a number for each size."""
    runs = []
    for size in SIZES:
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:
            runs.append(apart.submit(at_size, size).result())
    figures = {
        name: {unit: [run[name][unit] for run in runs] for unit in measured} for name, measured in runs[0].items()
    }
    return {"sizes": SIZES, **figures}


def at_size(size: int) -> dict[str, dict[str, float]]:
    with production() as stage:
        from benchmarks.pages.timing import everything  # it imports models

        return everything(stage, size)
