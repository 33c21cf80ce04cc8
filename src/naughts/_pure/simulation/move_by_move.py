"""Blocks of random games, each block with a generator of its own.

Both kernels return a list whose item t is the number of games won on move t.
"""

from naughts._pure.assignment.play_games import MOVE_ORDERS, won_on
from naughts._pure.core.layout import sides_of
from naughts._pure.core.position import Position
from naughts._pure.core.stream import below, blocks
from naughts._shared.record import Record, write_game


def play_classic(key: int, first_block: int, block_size: int, games: int) -> list[int]:
    """Play from the empty 3x3."""
    wins = [0] * 10
    for generator, size in blocks(key, first_block, block_size, games):
        for _ in range(size):
            wins[won_on(generator.randrange(MOVE_ORDERS))] += 1
    return [0, *wins[1:]]  # Draws are not listed.


def play_grid(
    position: Position,
    key: int,
    first_block: int,
    block_size: int,
    games: int,
    record: Record | None = None,
) -> list[int]:
    """Play from any unfinished position, with a word for each player and ray."""
    rows, cols, k, sides = position.rows, position.cols, position.k, sides_of(position)
    start = [[0] * (3 * (rows + cols)) for _ in "XO"]  # The mover's words come first.
    rays = [_rays_through(*divmod(c, cols), rows, cols) for c in range(rows * cols)]
    for cell, mark in enumerate(position.marks):
        if mark != "-":
            _place(start[sides.index(mark)], rays[cell], k)

    wins, game = [0] * (position.marks.count("-") + 1), 0
    for generator, size in blocks(key, first_block, block_size, games):
        cells = position.open_slots()
        for _ in range(size):
            words, winner = [start[0].copy(), start[1].copy()], "D"
            for move, last in enumerate(reversed(range(len(cells)))):
                # A shuffle that goes no further than the game does.
                pick = below(generator, last + 1)
                cells[last], cells[pick] = cells[pick], cells[last]
                if _place(words[move % 2], rays[cells[last]], k):
                    wins[move + 1] += 1
                    winner = sides[move % 2]
                    break
            if record:
                write_game(record, game, cells[last:][::-1], winner)
            game += 1
    return wins


def _rays_through(row: int, col: int, rows: int, cols: int) -> list[tuple[int, int]]:
    """(word, bit) for the cell's row, column and two diagonals."""
    span = rows + cols
    return [
        (row, 1 << col),
        (rows + col, 1 << row),
        (span + row + col, 1 << row),
        (2 * span + row + cols - col, 1 << row),
    ]


def _place(words: list[int], rays: list[tuple[int, int]], k: int) -> bool:
    """Mark a cell's four rays, and return whether that makes a run of k."""
    for ray, bit in rays:
        words[ray] = word = words[ray] | bit
        if word.bit_count() >= k and "1" * k in bin(word):
            return True
    return False
