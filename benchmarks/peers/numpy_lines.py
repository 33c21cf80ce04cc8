"""The results of 3x3 boards in NumPy, by summing the eight lines."""

import numpy as np

CELLS = np.arange(9).reshape(3, 3)
LINES = np.array([*CELLS, *CELLS.T, CELLS.diagonal(), CELLS[::-1].diagonal()])
BOARDS_AT_ONCE = 1 << 15


def winners(boards: np.ndarray) -> np.ndarray:
    """A contiguous array for each cell, in pieces that fit the cache, and no branch."""
    results = np.empty(len(boards), np.uint32)
    for first in range(0, len(boards), BOARDS_AT_ONCE):
        cells = boards[first : first + BOARDS_AT_ONCE].reshape(-1, 9).T.copy()
        sums = cells[LINES[:, 0]] + cells[LINES[:, 1]] + cells[LINES[:, 2]]
        codes = np.full(cells.shape[1], ord("-"), np.uint8)
        # The later of these letters in the alphabet is the one that counts.
        endings = cells.all(axis=0), sums.min(axis=0) == -3, sums.max(axis=0) == 3
        for ending, letter in zip(endings, b"DOX", strict=True):
            np.maximum(codes, ending.view(np.uint8) * np.uint8(letter), out=codes)
        results[first : first + BOARDS_AT_ONCE] = codes
    return results.view("U1")
