"""Fits the network to examples, by gradient descent with AdamW."""

import math
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import count, product

import numpy as np
from scipy import sparse

from naughts._pure.engine.network import FEATURES, TABLES, WEIGHT_BITS
from naughts._pure.engine.shapes import (
    BLANK,
    GOMOKU,
    PATTERNS,
    SHAPES,
    pattern_of_shapes,
    sight,
)
from tools.tune.examples import Examples
from tools.tune.gradients import learn

BATCH, SHARDS = 2048, 2  # Shards are fixed, so that the cores do not change the result.
RATE, DECAY, WARM_UP_STEPS = 0.005, 0.02, 30
MOMENTUM, MEMORY, LEAST_SPREAD = 0.9, 0.995, 0.005
UNIT = 2**WEIGHT_BITS
MOST = 127 / UNIT
FIRST_SPREAD = 0.1  # Of the random weights in a table that has yet to learn.


def traits_and_opposites() -> tuple[sparse.csr_array, np.ndarray]:
    """What each pattern has in common with others, and how the other side sees it.

    A pattern's row is fitted as a sum of rows, one for each of its traits, so that a
    rare pattern starts from what like patterns have taught.
    """
    traits, opposites = {0: ["0"]}, np.zeros(PATTERNS, int)
    for k, mine, theirs in product((GOMOKU - 1, GOMOKU + 1), *[range(SHAPES)] * 2):
        if max(mine, theirs) > BLANK:
            pattern = pattern_of_shapes(mine, theirs, k)
            opposites[pattern] = pattern_of_shapes(theirs, mine, k)
            traits[pattern] = mine, SHAPES + theirs, (mine, theirs), str(pattern)
    reach = GOMOKU - 1
    arms = ["".join(arm) for n in range(GOMOKU) for arm in product("XO-", repeat=n)]
    for left, right in product(arms, repeat=2):
        ray = left[::-1].rjust(reach) + "-" + right.ljust(reach)
        rooms = [sum((m in "-" + s) << at for at, m in enumerate(ray)) for s in "XO"]
        mine, pattern = sight(*rooms, reach, GOMOKU)
        theirs, opposites[pattern] = sight(*rooms[::-1], reach, GOMOKU)
        near = frozenset((left[:2], right[:2]))
        if pattern:
            traits[pattern] = mine, SHAPES + theirs, (mine, theirs), near, str(pattern)
    numbers = defaultdict(count(2 * SHAPES).__next__, {n: n for n in range(2 * SHAPES)})
    pairs = [(row, numbers[trait]) for row in traits for trait in (*traits[row], "any")]
    entries = np.ones(len(pairs), np.float32), tuple(zip(*pairs, strict=True))
    return sparse.csr_array(entries, (PATTERNS, len(numbers))), opposites


class Fitter:
    """It fits changes to the weights that it is given, which fade unless renewed."""

    def __init__(self, weights: bytes, seed: int, pool: Executor) -> None:
        self._random, self._pool = np.random.default_rng(seed), pool
        self._traits, self._opposites = traits_and_opposites()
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
        return self._traits.T @ table if len(table) == PATTERNS else table

    def _tables(self) -> list[np.ndarray]:
        """As the engine will have them, so that the fit allows for the rounding."""
        tables = [
            given + (self._traits @ change if len(given) == PATTERNS else change)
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
        both_sides = np.hstack([by_pattern, by_pattern[self._opposites]])
        net = both_sides, np.tile(thresholds, 2), *rest
        shards = self._pool.map(slopes_of, np.array_split(batch, SHARDS))
        both_sides, thresholds, *rest, errors = map(sum, zip(*shards, strict=True))
        by_pattern = both_sides[:, :FEATURES] + both_sides[self._opposites, FEATURES:]
        by_pattern[0] = 0  # A cell that does not matter has no features.
        slopes = by_pattern, sum(np.hsplit(thresholds, 2)), *rest
        return list(map(self._by_traits, slopes)), errors


def _starts(examples: Examples) -> np.ndarray:
    return np.cumsum(np.append(0, examples.counts))
