"""A ray is a whole row, column or diagonal. Whatever lists lines starts from here."""

import re
from collections.abc import Iterator
from functools import lru_cache

from naughts._pure.core.position import Position


def rays_of(position: Position) -> Iterator[tuple[range, str]]:
    """The cells and the marks of each ray that is long enough to hold a line."""
    marks = position.marks
    for ray in _rays(position.rows, position.cols, position.k):
        yield ray, marks[ray.start : ray.stop : ray.step]


def runs_of(position: Position, allowed: str) -> Iterator[range]:
    """Each stretch of a ray, k cells or longer, that holds only the allowed marks."""
    pattern = re.compile(f"[{allowed}]{{{position.k},}}")
    for ray, marks in rays_of(position):
        for run in pattern.finditer(marks):
            yield ray[run.start() : run.end()]


@lru_cache
def _rays(rows: int, cols: int, k: int) -> list[range]:
    rays = [(row * cols, 1, cols) for row in range(rows)]  # First cell, step, length.
    rays += [(col, cols, rows) for col in range(cols)]
    for col in range(1 - rows, cols):  # Where a diagonal would cross row 0.
        row = max(-col, 0)
        length = min(rows, cols - col) - row
        rays.append((row * cols + col + row, cols + 1, length))
        rays.append((row * cols + cols - 1 - (col + row), cols - 1, length))
    return [range(first, first + n * step, step) for first, step, n in rays if n >= k]
