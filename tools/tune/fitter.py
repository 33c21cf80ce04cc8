"""Fits the network to examples, by gradient descent with AdamW."""

import math
from collections.abc import Iterator
from concurrent.futures import Executor

import numpy as np

from naughts._pure.engine.network import FEATURES, TABLES, WEIGHT_BITS
from naughts._pure.engine.shapes import PATTERNS, SHAPES
from tools.tune.examples import Examples
from tools.tune.gradients import learn
from tools.tune.traits import OPPOSITES, TRAITS

BATCH, SHARDS = 2048, 2  # Shards are fixed, so that the cores do not change the result.
RATE, DECAY, WARM_UP_STEPS = 0.0025, 0.02, 30
MOMENTUM, MEMORY, LEAST_SPREAD = 0.9, 0.995, 0.005
UNIT = 2**WEIGHT_BITS
MOST = 127 / UNIT
FIRST_SPREAD = 0.1  # Of the random weights in a table that has yet to learn.


class Fitter:
    """It fits changes to the weights that it is given, which fade unless renewed."""

    def __init__(self, weights: bytes, seed: int, pool: Executor) -> None:
        self._random, self._pool = np.random.default_rng(seed), pool
        ends = np.cumsum([math.prod(shape) for shape in TABLES.values()])
        flat = np.split(np.frombuffer(weights, np.int8) / np.float32(UNIT), ends[:-1])
        self._given = list(map(np.reshape, flat, TABLES.values()))
        self._changes = [self._by_traits(np.zeros_like(t)) for t in self._given]
        for given, change in zip(self._given, self._changes, strict=True):
            if not given.any():  # Of a pattern's traits, only the lone shapes.
                first = change[: 2 * SHAPES if len(given) == PATTERNS else None]
                first += FIRST_SPREAD * self._random.standard_normal(first.shape)

    def weights(self) -> bytes:
        return b"".join((UNIT * t).astype(np.int8).tobytes() for t in self._tables())

    def errors(self, examples: Examples) -> np.ndarray:
        every = np.arange(len(examples.counts))
        return self._slopes(every, examples, _starts(examples))[1]

    def fit(self, examples: Examples, passes: int) -> Iterator[np.ndarray]:
        """Yields each pass's errors, as `learn` totals them."""
        size, starts = len(examples.counts), _starts(examples)
        batches = max(size // BATCH, 1)
        means, squares = ([np.zeros_like(t) for t in self._changes] for _ in range(2))
        for done in range(passes):
            order, errors = self._random.permutation(size), np.zeros(3)
            steps = enumerate(np.array_split(order, batches), done * batches + 1)
            for step, batch in steps:
                rate = RATE * min(step / WARM_UP_STEPS, 1 - step / passes / batches)
                slopes, batch_errors = self._slopes(batch, examples, starts)
                errors += batch_errors
                parts = zip(self._changes, slopes, means, squares, strict=True)
                for change, slope, mean, square in parts:
                    mean += (1 - MOMENTUM) * (slope - mean)
                    square += (1 - MEMORY) * (slope * slope - square)
                    spread = np.sqrt(square / (1 - MEMORY**step)) + LEAST_SPREAD
                    change -= rate * (mean / spread + DECAY * change)
                np.maximum(self._changes[1], -self._given[1], out=self._changes[1])
            yield errors

    def _by_traits(self, table: np.ndarray) -> np.ndarray:
        return TRAITS.T @ table if len(table) == PATTERNS else table

    def _tables(self) -> list[np.ndarray]:
        """As the engine will have them, so that the fit allows for the rounding."""
        tables = [
            given + (TRAITS @ change if len(given) == PATTERNS else change)
            for given, change in zip(self._given, self._changes, strict=True)
        ]
        tables[0][0] = 0
        return [np.rint(UNIT * table.clip(-MOST, MOST)) / UNIT for table in tables]

    def _slopes(
        self, batch: np.ndarray, examples: Examples, starts: np.ndarray
    ) -> tuple[list[np.ndarray], np.ndarray]:
        def slopes_of(part: np.ndarray) -> tuple[np.ndarray, ...]:
            slopes = tuple(map(np.zeros_like, net))
            return *slopes, learn(part, examples, starts, net, slopes)

        by_pattern, thresholds, *rest = self._tables()
        both_sides = np.hstack([by_pattern, by_pattern[OPPOSITES]])
        net = both_sides, np.tile(thresholds, 2), *rest
        shards = self._pool.map(slopes_of, np.array_split(batch, SHARDS))
        both_sides, thresholds, *rest, errors = map(sum, zip(*shards, strict=True))
        by_pattern = both_sides[:, :FEATURES] + both_sides[OPPOSITES, FEATURES:]
        by_pattern[0] = 0  # A cell that does not matter has no features.
        slopes = by_pattern, sum(np.hsplit(thresholds, 2)), *rest
        return list(map(self._by_traits, slopes)), errors


def _starts(examples: Examples) -> np.ndarray:
    return np.cumsum(np.append(0, examples.counts))
