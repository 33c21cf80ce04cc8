"""A small neural network, in integers, that scores a position and rates its moves.

1. Each pattern has a row of weights. An open cell's *features*, for one side, are the
   sum of its four patterns' rows, less a threshold, and no less than 0. So a feature
   can stand for something such as "two threes cross here".
2. The features of all cells are added up, for the mover and for the other side. From
   these totals come the *hidden* units, and from those the odds of a win, a draw and
   a loss, which make the score.
3. The hidden units also say how much the position *wants* each feature, as a side that
   is behind wants to defend. A move is rated by its cell's features.
4. A move is rated by its neighbours too. A cell that promises has *offers*, made as
   features are, and the move's pattern on a ray says what *use* it has for those on it.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul

from naughts._pure.engine.patterns import Grid
from naughts._pure.engine.shapes import MATTERS, PATTERNS, PROMISES

FEATURES, HIDDEN, OFFERS = 32, 32, 16
REACH = 3  # Of a cell's neighbours, each way along a ray.
# The weights are signed bytes, in these tables of so many rows and columns.
TABLES = {
    "by_pattern": (PATTERNS, FEATURES),  # The first row is all 0.
    "thresholds": (1, FEATURES),  # None is negative.
    "to_hidden": (HIDDEN, 2 * FEATURES),
    "biases": (1, HIDDEN),
    "to_outcomes": (2, HIDDEN),  # The lead of a win over a loss, and a draw.
    "to_wants": (HIDDEN, 2 * FEATURES + OFFERS),
    "offers_and_uses": (PATTERNS, 2 * OFFERS),
}
WEIGHT_BITS = 6  # After the point, in a weight, a feature or a hidden unit.
POOL_BITS = 3  # Dropped from the totals.
SCORE_BITS, RATING_BITS = 4, 8  # Dropped to give the units in parameters.py.
USE_BITS = 8  # Dropped from an offer times its use.
MAX_HIDDEN = 511
DRAW_HANDICAP, BLUR = 1280, 512  # Scores. Most positions are far from drawn.
MAX_DRAW = 384  # Less than BLUR, so that a lead always counts, and is pressed.
_MAX_INPUT, _MAX_WANT, _MAX_ESTIMATE = 2**15 - 1, 2**13 - 1, 20_000
_CERTAIN = 2**16


class Network:
    def __init__(self, weights: bytes) -> None:
        if len(weights) != sum(rows * cols for rows, cols in TABLES.values()):
            raise ValueError("the engine's weights are damaged")
        rest, tables = memoryview(weights).cast("b"), []
        for rows, cols in TABLES.values():
            tables.append([rest[at : at + cols] for at in range(0, rows * cols, cols)])
            rest = rest[rows * cols :]
        self._by_pattern, [self._thresholds], self._to_hidden = tables[:3]
        [self._biases], self._to_outcomes, to_wants, self._offers_and_uses = tables[3:]
        self._to_wants = list(zip(*to_wants, strict=True))
        self._features = lru_cache(2**14)(self._features_of)
        self._offers = lru_cache(2**14)(self._offers_of)

    def hidden(self, grid: Grid) -> list[int]:
        cells = grid.either(MATTERS)  # The rest have no features.
        totals = zip(*(self._inputs(grid, cell) for cell in cells), strict=True)
        inputs = [min(sum(total) >> POOL_BITS, _MAX_INPUT) for total in totals]
        return [
            max(0, min((_dot(row, inputs) >> WEIGHT_BITS) + bias, MAX_HIDDEN))
            for row, bias in zip(self._to_hidden, self._biases, strict=True)
        ]

    def estimate(self, hidden: list[int]) -> int:
        """The log of the odds of winning, where half a draw goes to each side."""
        lead, draw = (_dot(row, hidden) >> SCORE_BITS for row in self._to_outcomes)
        lead, draw = lead >> 1, min(draw - DRAW_HANDICAP, MAX_DRAW)
        score = _log_of_sum(lead, draw) - _log_of_sum(-lead, draw)
        return max(-_MAX_ESTIMATE, min(score, _MAX_ESTIMATE))

    def surprises(
        self, grid: Grid, hidden: list[int], moves: set[int]
    ) -> dict[int, int]:
        """For each move, minus the log of its chance to be the best: a softmax."""
        wants = [_dot(column, hidden) >> WEIGHT_BITS for column in self._to_wants]
        wants = [max(-_MAX_WANT, min(want, _MAX_WANT)) for want in wants]
        patterns = grid.patterns[grid.mover]
        offers = {cell: self._offers(*patterns[cell]) for cell in grid.either(PROMISES)}
        ratings = {move: self._rating(grid, move, wants, offers) for move in moves}
        top = max(ratings.values())
        least = log2(sum(_share(top - r) for r in ratings.values())) - log2(_CERTAIN)
        return {move: least + top - rating for move, rating in ratings.items()}

    def _rating(
        self, grid: Grid, move: int, wants: list[int], offers: dict[int, list[int]]
    ) -> int:
        used = [0] * OFFERS
        for direction, pattern in enumerate(grid.patterns[grid.mover][move]):
            near = filter(None, map(offers.get, grid.along(move, direction, REACH)))
            uses = self._offers_and_uses[pattern][OFFERS:]
            for i, total in enumerate(map(sum, zip(*near, strict=True))):
                used[i] += total * uses[i] >> USE_BITS
        return _dot(wants, self._inputs(grid, move) + used) >> RATING_BITS

    def _offers_of(self, *patterns: int) -> list[int]:
        rows = (self._offers_and_uses[pattern][:OFFERS] for pattern in patterns)
        return [max(sum(column), 0) for column in zip(*rows, strict=True)]

    def _inputs(self, grid: Grid, cell: int) -> list[int]:
        mine, theirs = (grid.patterns[side][cell] for side in (grid.mover, grid.waiter))
        return self._features(*mine) + self._features(*theirs)

    def _features_of(self, *patterns: int) -> list[int]:
        rows = (self._by_pattern[pattern] for pattern in patterns)
        columns = zip(*rows, self._thresholds, strict=True)
        return [max(a + b + c + d - threshold, 0) for a, b, c, d, threshold in columns]


def log2(number: int) -> int:
    """In sixteenths, and straight between powers of two."""
    whole = number.bit_length() - 1
    return 16 * whole + (16 * number >> whole) - 16


def _log_of_sum(a: int, b: int) -> int:
    """Of two numbers with these logs, roughly: the larger, with its corner rounded."""
    return max(a, b) + max(BLUR - abs(a - b), 0) ** 2 // (4 * BLUR)


def _share(sixteenths: int) -> int:
    """Of _CERTAIN, halved so many times. It too is straight between powers of two."""
    whole, part = divmod(sixteenths, 16)
    return _CERTAIN * (32 - part) // 32 >> whole


def _dot(weights: Sequence[int], values: Sequence[int]) -> int:
    return sum(map(mul, weights, values))
