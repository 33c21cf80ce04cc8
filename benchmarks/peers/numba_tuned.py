"""The fastest Numba loops that we found for playing random games move by move.

They inline a 64-bit linear congruential generator, which is cheaper and weaker than
those of naughts and of `np.random`. Unsigned indices spare Numba a sign test.
"""

import numba
import numpy as np
from numpy import uint64

from benchmarks.peers.numba_plain import HAS_LINE


@numba.njit
def draw(state: uint64, low: int, high: int) -> tuple[uint64, uint64]:
    """The next state, and a random number in range(low, high)."""
    state = state * uint64(6364136223846793005) + uint64(1442695040888963407)
    offset = (state >> uint64(32)) * uint64(high - low) >> uint64(32)
    return state, uint64(low) + offset


def classic_from(x: int = 0, o: int = 0):
    """Fills the grid and then finds the first line, so that nothing branches."""
    cells = np.array([1 << c for c in range(9) if not (x | o) >> c & 1], np.uint64)
    count = len(cells)

    @numba.njit
    def play(games: int) -> tuple[int, int, int]:
        bits, state = cells.copy(), uint64(1)
        x_wins = o_wins = 0
        for _ in range(games):
            mover, waiter = uint64(x), uint64(o)
            moves_with_line = 0
            for move in range(count):
                state, pick = draw(state, move, count)
                bit = bits[pick]
                bits[pick], bits[move] = bits[move], bit
                mover |= bit
                if move >= count - 5:
                    moves_with_line |= HAS_LINE[mover] << move
                mover, waiter = waiter, mover
            first = moves_with_line & -moves_with_line
            x_wins += (first & 0b101010101) != 0
            o_wins += (first & 0b010101010) != 0
        return x_wins, o_wins, games - x_wins - o_wins

    return play


@numba.njit
def grid(games: int, side: int, k: int) -> tuple[int, int, int]:
    """A word for each row, column and diagonal, and a table of words with a run."""
    count = side * side
    lines, bits = np.zeros((count, 4), np.uint16), np.zeros((count, 2), uint64)
    for cell in range(count):
        row, col = divmod(cell, side)
        lines[cell] = row, side + col, 2 * side + row + col, 5 * side + row - col
        bits[cell] = 1 << col, 1 << row
    runs = np.arange(1 << side)
    for _ in range(k - 1):
        runs &= runs >> 1
    has_run = runs != 0

    cells, state = np.arange(count).astype(uint64), uint64(1)
    words, wins = np.zeros((2, 6 * side), uint64), np.zeros(2, np.int64)
    for _ in range(games):
        words[:] = 0
        for move in range(count):
            state, pick = draw(state, move, count)
            played, won = cells[pick], False
            cells[pick], cells[move] = cells[move], played
            for way in range(4):
                word = words[move & 1, lines[played, way]] | bits[played, min(way, 1)]
                words[move & 1, lines[played, way]] = word
                won |= has_run[word]
            if won:
                wins[move & 1] += 1
                break
    return wins[0], wins[1], games - wins[0] - wins[1]
