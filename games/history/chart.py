"""A rating's line, in percent of its plot so that the SVG can stretch to any width."""

from collections.abc import Sequence
from typing import NamedTuple

STEPS = (10, 25, 50, 100, 250, 500, 1000)
MOST_BANDS = 4


class Chart(NamedTuple):
    points: str
    gridlines: list[tuple[int, str]]  # a rating, and how far down it lies
    last: str  # how far down the line ends


def chart_of(ratings: Sequence[int]) -> Chart:
    """For two ratings or more."""
    lowest, highest = min(ratings), max(ratings)
    step = next((step for step in STEPS if highest // step - lowest // step < MOST_BANDS), STEPS[-1])
    bottom, top = lowest // step * step, (highest // step + 1) * step

    def depth(rating: int) -> str:
        return f"{100 * (top - rating) / (top - bottom):.1f}"

    points = [f"{100 * index / (len(ratings) - 1):.1f},{depth(rating)}" for index, rating in enumerate(ratings)]
    gridlines = [(rating, depth(rating)) for rating in range(bottom, top + 1, step)]
    return Chart(" ".join(points), gridlines, depth(ratings[-1]))
