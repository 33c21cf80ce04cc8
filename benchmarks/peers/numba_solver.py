"""Alpha-beta search in Numba, on bit-boards of up to 31 cells."""

from collections.abc import Callable

import numba
import numpy as np


@numba.njit
def value(
    mine: int,
    theirs: int,
    alpha: int,
    beta: int,
    lines: np.ndarray,
    moves: np.ndarray,
    table: np.ndarray,
) -> int:
    """1 if the side to move wins, 0 for a draw, -1 for a loss, within the window."""
    low = high = useful = threats = 0
    for line in lines:
        lacking = line & ~(mine | theirs)
        lacks_one = lacking & (lacking - 1) == 0
        if not line & theirs:
            if lacks_one:
                return 1
            high, useful = 1, useful | lacking
        if not line & mine:
            low, useful = -1, useful | lacking
            threats |= lacking * lacks_one
    if threats & (threats - 1):
        return -1

    key = mine << 31 | theirs
    slot = (key * 0x2545F4914F6CDD1D >> 32) & (len(table) - 1)
    if key and table[slot, 0] == key:
        low, high = table[slot, 1], table[slot, 2]
    alpha, beta = max(alpha, low), min(beta, high)
    if alpha >= beta:
        return low if low >= beta else high

    best = -1
    for move in moves:
        if best < beta and move & (threats or useful):
            floor = max(alpha, best)
            reply = value(theirs, mine | move, -beta, -floor, lines, moves, table)
            best = max(best, -reply)
    table[slot] = key, best if best > alpha else low, best if best < beta else high
    return best


def solver(rows: int, cols: int, k: int) -> Callable[[], str]:
    """A function that solves the empty grid afresh, trying the busiest cells first."""
    lines = np.array(
        [
            sum(1 << (row + i * down) * cols + col + i * across for i in range(k))
            for row in range(rows)
            for col in range(cols)
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
            if row + (k - 1) * down < rows and 0 <= col + (k - 1) * across < cols
        ]
    )
    cells = 1 << np.arange(rows * cols)
    moves = np.array(sorted(cells, key=lambda move: -np.count_nonzero(lines & move)))
    # The quickest sizes: clearing the table is part of the time.
    slots = 1 << (8 if k == 3 else len(cells))

    def solve() -> str:
        table = np.zeros((slots, 3), np.int64)
        return "ODX"[1 + value(0, 0, -1, 1, lines, moves, table)]

    return solve
