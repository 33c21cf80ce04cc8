"""Checking an array of boards, and moving on all of them.

`winners` has the character code of each board's result.
"""

from naughts._pure.core.layout import sides_of
from naughts._pure.core.lines import find_lines
from naughts._pure.core.marks import positions_in
from naughts._pure.core.position import Position


def find_unreachable(
    grid: Position, marks: memoryview, winners: memoryview
) -> int | None:
    """Return the index of the first board that play cannot reach, if any."""
    for i, position in enumerate(positions_in(marks, grid)):
        if position.marks.count("X") - position.marks.count("O") not in (0, 1):
            return i
        if winners[i] in b"XO" and not _one_move_won(position):
            return i
    return None


def _one_move_won(position: Position) -> bool:
    """Whether all the lines are the last mover's, and have a cell in common."""
    next_movers, lasts = (find_lines(position, m, False) for m in sides_of(position))
    lines = [set(range(cell, cell + position.k * step, step)) for cell, step in lasts]
    return not next_movers and bool(set.intersection(*lines))


def find_illegal(marks: memoryview, cells: memoryview) -> int | None:
    """Return the index of the first number that is not an open cell of its board."""
    size = len(marks) // len(cells)
    are_open = [0 <= c < size and not marks[i * size + c] for i, c in enumerate(cells)]
    return None if all(are_open) else are_open.index(False)


def make_moves(marks: memoryview, moves: memoryview, mark: int) -> None:
    for i, move in enumerate(moves):
        marks[i * (len(marks) // len(moves)) + move] = mark


def drop_finished(
    marks: memoryview, winners: memoryview, games: memoryview, results: memoryview
) -> int:
    """Put the last boards in the places of finished ones. Return how many are left.

    `games` has each board's place in `results`, where its winner goes.
    """
    size, left = len(marks) // len(winners), len(winners)
    for i in reversed(range(left)):
        if winners[i] != ord("-"):
            results[games[i]], left = winners[i], left - 1
            games[i] = games[left]
            marks[i * size : (i + 1) * size] = marks[left * size : (left + 1) * size]
    return left
