"""Random games in Numba as one would first write them, with `np.random`."""

import numba
import numpy as np

LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
HAS_LINE = np.array([any(b & line == line for line in LINES) for b in range(512)])


def classic_from(x: int = 0, o: int = 0):
    """Bit-boards, a partial shuffle and a 512-entry win table. X is to move."""
    cells = np.array([1 << cell for cell in range(9) if not (x | o) >> cell & 1])
    count = len(cells)

    @numba.njit
    def play(games: int) -> tuple[int, int, int]:
        bits = cells.copy()
        wins = np.zeros(2, np.int64)
        for _ in range(games):
            mover, waiter = x, o
            for move in range(count):
                pick = np.random.randint(move, count)
                bits[move], bits[pick] = bits[pick], bits[move]
                mover |= bits[move]
                if HAS_LINE[mover]:
                    wins[move & 1] += 1
                    break
                mover, waiter = waiter, mover
        return wins[0], wins[1], games - wins[0] - wins[1]

    return play


@numba.njit
def games_on(marks: np.ndarray, games: int, k: int) -> tuple[int, int, int]:
    """A padded byte board, a partial shuffle, and rays from the last move."""
    side, mover = len(marks), int(marks.sum())
    width = side + 1
    start = np.zeros((side + 2) * width // 8 * 8 + 8, np.uint8)
    cells = np.array([(i // side + 1) * width + i % side + 1 for i in range(side**2)])
    start[cells] = marks.ravel() % 3
    cells, board = cells[marks.ravel() == 0], start.copy()
    words, first_words = board.view(np.uint64), start.view(np.uint64)
    wins = np.zeros(2, np.int64)
    for _ in range(games):
        for i in range(len(words)):  # Numba copies a slice far more slowly.
            words[i] = first_words[i]
        for move in range(len(cells)):
            pick = np.random.randint(move, len(cells))
            cell, mark = cells[pick], 1 + (mover + move & 1)
            cells[pick], cells[move] = cells[move], cell
            board[cell] = mark
            longest = 0
            for step in (1, width - 1, width, width + 1):
                ahead = behind = 1
                while board[cell + ahead * step] == mark:
                    ahead += 1
                while board[cell - behind * step] == mark:
                    behind += 1
                longest = max(longest, ahead + behind - 1)
            if longest >= k:
                wins[mover + move & 1] += 1
                break
    return wins[0], wins[1], games - wins[0] - wins[1]


def grid(games: int, side: int, k: int) -> tuple[int, int, int]:
    return games_on(np.zeros((side, side), np.int8), games, k)


@numba.njit
def boards(marks: np.ndarray, games: int, k: int) -> np.ndarray:
    counts = np.empty((len(marks), 3), np.int64)
    for i in range(len(marks)):
        counts[i] = games_on(marks[i], games, k)
    return counts
