"""A batched policy against random play, as a loop in NumPy around `winners`."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from naughts import winners

BATCH = 4096
rng = np.random.default_rng(1)

Policy = Callable[[np.ndarray], np.ndarray]


def highest_draw(boards: np.ndarray) -> np.ndarray:
    """A random open cell, as one would first write it."""
    cells = boards.reshape(len(boards), -1)
    return (rng.random(cells.shape, np.float32) * (cells == 0)).argmax(axis=1)


def retried(boards: np.ndarray) -> np.ndarray:
    """The same, by drawing any cell, and again wherever that was taken."""
    size, again = boards[0].size, np.arange(len(boards))
    moves = np.empty(len(boards), np.intp)
    while len(again) > BATCH // 64:
        moves[again] = drawn = rng.integers(size, size=len(again))
        again = again[boards.take(again * size + drawn) != 0]
    if len(again):
        moves[again] = highest_draw(boards[again])
    return moves


def play(games: int, side: int, k: int, x: Policy) -> tuple[int, int, int]:
    counts, starts = Counter(), np.arange(BATCH) * side**2
    for first in range(0, games, BATCH):
        boards, mark = np.zeros((min(BATCH, games - first), side, side), np.int8), 1
        for move in range(1, side**2 + 1):
            cells = (x if mark == 1 else retried)(boards)
            boards.reshape(-1)[starts[: len(boards)] + cells] = mark
            if move >= 2 * k - 1:  # No line comes sooner.
                results = winners(boards, k=k, threads=1).view(np.uint32)
                counts[mark] += np.count_nonzero(results == ord("-XO"[mark]))
                if not len(boards := boards.compress(results == ord("-"), axis=0)):
                    break
            mark = -mark
    return counts[1], counts[-1], games - counts.total()
