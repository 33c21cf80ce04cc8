"""Blocks of random games, each block with a generator of its own.

Both kernels return a list whose item t is the number of games won on move t.
"""

from naughts._pure.levels import sides_of
from naughts._pure.position import Position
from naughts._pure.stream import below, blocks
from naughts._record import Record, write_game

# The lines through each 3x3 cell: bits 0-2 are rows, 3-5 columns, 6-7 diagonals.
_LINES_THROUGH = (0x49, 0x11, 0xA1, 0x0A, 0xD2, 0x22, 0x8C, 0x14, 0x64)


def play_classic(key: int, first_block: int, block_size: int, games: int) -> list[int]:
    """Play from the empty 3x3, picking moves as hw5.tic_tac_toe does."""
    wins = [0] * 10
    for generator, size in blocks(key, first_block, block_size, games):
        for _ in range(size):
            choices = generator.randrange(362_880)
            slots = list(_LINES_THROUGH)
            once, twice = [0, 0], [0, 0]  # The lines that each player has marked.
            for move in range(9):
                choices, pick = divmod(choices, 9 - move)
                lines, player = slots.pop(pick), move % 2
                if twice[player] & lines:
                    wins[move + 1] += 1
                    break
                twice[player] |= once[player] & lines
                once[player] |= lines
    return wins


def play_grid(
    position: Position,
    key: int,
    first_block: int,
    block_size: int,
    games: int,
    record: Record | None = None,
) -> list[int]:
    """Play from any unfinished position, with a word for each player and line."""
    rows, cols, k, sides = position.rows, position.cols, position.k, sides_of(position)
    start = [[0] * (3 * (rows + cols)) for _ in "XO"]  # The mover's words come first.
    lines = [_lines_through(*divmod(c, cols), rows, cols) for c in range(rows * cols)]
    for cell, mark in enumerate(position.marks):
        if mark != "-":
            _place(start[sides.index(mark)], lines[cell], k)

    wins, game = [0] * (position.marks.count("-") + 1), 0
    for generator, size in blocks(key, first_block, block_size, games):
        cells = position.open_slots()
        for _ in range(size):
            words, winner = [start[0].copy(), start[1].copy()], "D"
            for move, last in enumerate(reversed(range(len(cells)))):
                # A shuffle that goes no further than the game does.
                pick = below(generator, last + 1)
                cells[last], cells[pick] = cells[pick], cells[last]
                if _place(words[move % 2], lines[cells[last]], k):
                    wins[move + 1] += 1
                    winner = sides[move % 2]
                    break
            if record:
                write_game(record, game, cells[last:][::-1], winner)
            game += 1
    return wins


def _lines_through(row: int, col: int, rows: int, cols: int) -> list[tuple[int, int]]:
    """(word, bit) for the cell's row, column and two diagonals."""
    span = rows + cols
    return [
        (row, 1 << col),
        (rows + col, 1 << row),
        (span + row + col, 1 << row),
        (2 * span + row + cols - col, 1 << row),
    ]


def _place(words: list[int], lines: list[tuple[int, int]], k: int) -> bool:
    """Mark a cell's four lines, and return whether that makes a run of k."""
    for line, bit in lines:
        words[line] = word = words[line] | bit
        if word.bit_count() >= k and "1" * k in bin(word):
            return True
    return False
