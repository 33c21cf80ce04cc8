"""Fits the network to examples, by gradient descent with AdamW."""

from collections import defaultdict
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
from tools.tune.gradients import learn
from tools.tune.self_play import Example

BATCH, SHARDS = 1024, 2  # Shards are fixed, so that the cores do not change the result.
RATE, DECAY, WARM_UP_STEPS = 0.012, 0.02, 30
MOMENTUM, MEMORY, LEAST_SPREAD = 0.9, 0.995, 0.005
UNIT = 2**WEIGHT_BITS
MOST = 127 / UNIT


def traits_and_opposites() -> tuple[sparse.csr_array, np.ndarray]:
    """What each pattern has in common with others, and how the other side sees it.

    A pattern's row is fitted as a sum of rows, one for each of its traits, so that a
    rare pattern starts from what like patterns have taught.
    """
    traits, opposites = {}, np.zeros(PATTERNS, int)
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
    pairs = [(row, numbers[trait]) for row in traits for trait in traits[row]]
    entries = np.ones(len(pairs), np.float32), tuple(zip(*pairs, strict=True))
    return sparse.csr_array(entries, (PATTERNS, len(numbers))), opposites


class Fitter:
    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._traits, self._opposites = traits_and_opposites()
        shapes = TABLES | {"by_pattern": (self._traits.shape[1], FEATURES)}
        self._tables = [
            self._random.standard_normal(shape, np.float32) / 10
            for shape in shapes.values()
        ]
        self._tables[0][2 * SHAPES :] = 0  # Only the lone shapes start at random.

    def weights(self) -> bytes:
        return b"".join((UNIT * t).astype(np.int8).tobytes() for t in self._rounded())

    def fit(self, examples: list[Example], passes: int, pool: Executor) -> np.ndarray:
        """Returns the last pass's errors: squared in chance, and in bits a move."""
        patterns, moves, bests, chances = zip(*examples, strict=True)
        arrays = (
            np.frombuffer(b"".join(patterns), np.uint16).reshape(-1, 4),
            np.cumsum([0, *map(len, patterns)]) // 8,
            *map(np.array, (moves, bests, chances)),
        )
        batches = max(len(examples) // BATCH, 1)
        means, squares = ([np.zeros_like(t) for t in self._tables] for _ in range(2))
        for done in range(passes):
            order, errors = self._random.permutation(len(examples)), np.zeros(2)
            steps = enumerate(np.array_split(order, batches), done * batches + 1)
            for step, batch in steps:
                rate = RATE * min(step / WARM_UP_STEPS, 1 - step / passes / batches)
                slopes = self._slopes(batch, arrays, errors, pool)
                parts = zip(self._tables, slopes, means, squares, strict=True)
                for table, slope, mean, square in parts:
                    mean += (1 - MOMENTUM) * (slope - mean)
                    square += (1 - MEMORY) * (slope * slope - square)
                    spread = np.sqrt(square / (1 - MEMORY**step)) + LEAST_SPREAD
                    table -= rate * (mean / spread + DECAY * table)
                    table.clip(-MOST, MOST, out=table)
                self._tables[1].clip(0, out=self._tables[1])
        return errors / len(examples)

    def _rounded(self) -> list[np.ndarray]:
        """As the engine will have them, so that the fit allows for the rounding."""
        tables = self._traits @ self._tables[0], *self._tables[1:]
        return [np.rint(UNIT * table.clip(-MOST, MOST)) / UNIT for table in tables]

    def _slopes(
        self, batch: np.ndarray, arrays: tuple, errors: np.ndarray, pool: Executor
    ) -> list[np.ndarray]:
        by_pattern, thresholds, *rest = self._rounded()
        both_sides = np.hstack([by_pattern, by_pattern[self._opposites]])
        net = both_sides, np.tile(thresholds, 2), *rest
        shards = [tuple(map(np.zeros_like, net)) for _ in range(SHARDS)]
        parts = np.array_split(batch, SHARDS)
        errors += sum(pool.map(lambda p, s: learn(p, arrays, net, s), parts, shards))
        both_sides, thresholds, *rest = map(sum, zip(*shards, strict=True))
        by_pattern = both_sides[:, :FEATURES] + both_sides[self._opposites, FEATURES:]
        return [self._traits.T @ by_pattern, sum(np.hsplit(thresholds, 2)), *rest]
