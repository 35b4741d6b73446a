"""Teaching the network: Q-learning on its own games, with Adam."""

from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random

import numpy as np

from games.bots.evaluation import Network, Numbers
from games.bots.features import WIDTH, Features
from games.bots.self_play import finished_games

LAYERS = (WIDTH, 128, 48, 1)
MEMORY = 150_000  # examples kept to learn from
BATCH = 512
REUSE = 2  # how often an example is learned from, on average


def untrained_network(seed: int) -> Network:
    rng = np.random.default_rng(seed)
    weights = []
    for inputs, outputs in pairwise(LAYERS):
        weights += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    return Network([array.astype(np.float32) for array in weights])


def train(network: Network, *, games: int, seed: int, rates: tuple[float, float]) -> Iterator[None]:
    """Improve the network in place, yielding after each game. The learning rate falls from one rate to the other."""
    rng = np.random.default_rng(seed)
    rows, risks = np.zeros((MEMORY, WIDTH), np.uint8), np.zeros((MEMORY, 1), np.float32)
    adam, stored, learned = _Adam(network.weights), 0, 0
    for game, examples in enumerate(islice(finished_games(network, Random(seed)), games)):
        for example in examples:
            rows[stored % MEMORY], risks[stored % MEMORY] = example
            stored += 1
        while learned + BATCH <= (stored - 10 * BATCH) * REUSE:
            batch = rng.integers(min(stored, MEMORY), size=BATCH)
            adam.step(gradients(network, rows[batch], risks[batch]), rates[0] + (rates[1] - rates[0]) * game / games)
            learned += BATCH
        yield


def gradients(network: Network, rows: Features, risks: Numbers) -> list[Numbers]:
    """Of the mean cross-entropy, for each of the network's arrays."""
    *layers, predicted = network.activations(rows)
    error = (predicted - risks) / len(rows)
    found: list[Numbers] = []
    for depth, layer in reversed(list(enumerate(layers))):
        found[:0] = [layer.T @ error, error.sum(axis=0)]
        if depth:
            error = error @ network.weights[2 * depth].T * (layer > 0)
    return found


class _Adam:
    def __init__(self, weights: list[Numbers]) -> None:
        self.weights = weights
        self.means = [np.zeros_like(array) for array in weights]
        self.squares = [np.zeros_like(array) for array in weights]
        self.steps = 0

    def step(self, slopes: list[Numbers], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for array, mean, square, slope in zip(self.weights, self.means, self.squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            array -= rate * mean / (np.sqrt(square) + 1e-7)
