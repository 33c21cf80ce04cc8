"""Boards as arrays hold them: a byte for each cell, where X is 1, O -1 and open 0."""

from collections.abc import Iterator

from naughts._pure.core.position import Position
from naughts._shared.marks import LETTERS


def positions_in(marks: memoryview, grid: Position) -> Iterator[Position]:
    """Each board of a flat array, as a position with the grid's shape."""
    text, size = bytes(marks).translate(LETTERS).decode(), len(grid.marks)
    for first in range(0, len(text), size):
        yield Position(text[first : first + size], grid.rows, grid.cols, grid.k)
