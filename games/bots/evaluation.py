"""How likely a move is to leave its player the durak, as judged by a small network that learned in self-play."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from games.bots.features import Choice, Features, features
from games.rules.position import Position

Numbers: TypeAlias = NDArray[np.float32]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
DRAW_RISK = 0.45  # a draw is a little better than an even chance: nobody is the durak

# The matrices are so small that more threads would only burn processor time.
threadpool_limits(1, user_api="blas")


class Network:
    """Layers of rectified units. `weights` holds each layer's matrix and then its bias."""

    def __init__(self, weights: list[Numbers]) -> None:
        self.weights = weights

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls([array.astype(np.float32) for array in stored.values()])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, *[array.astype(np.float16) for array in self.weights])

    def activations(self, rows: Features) -> list[Numbers]:
        """The input and each layer's output; the last is one column of risks."""
        layers = [rows.astype(np.float32)]
        for matrix, bias in zip(self.weights[:-2:2], self.weights[1:-2:2], strict=True):
            layers.append(np.maximum(layers[-1] @ matrix + bias, 0))
        log_odds = layers[-1] @ self.weights[-2] + self.weights[-1]
        return [*layers, 1 / (1 + np.exp(-log_odds.clip(-30, 30)))]

    def risks(self, choices: Sequence[Choice]) -> list[list[float]]:
        """For each choice, the risk of each move. One call for many choices is far quicker than many calls."""
        if not choices:
            return []
        risks = iter(self.activations(features(choices))[-1][:, 0].tolist())
        return [list(islice(risks, len(choice.moves))) for choice in choices]


def final_risk(position: Position, seat: int) -> float:
    last_bout = position.past.last_bout
    if position.result == "draw" and last_bout and last_bout.players >> seat & 1:
        return DRAW_RISK
    return float(position.result == seat)


@cache
def trained_network() -> Network:
    return Network.load(WEIGHTS_FILE)
