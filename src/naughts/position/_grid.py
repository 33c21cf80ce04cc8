"""What a Position is built on, and the shapes that it may have."""

from typing import TypeAlias

from naughts._arguments import integer_between
from naughts._backend import kernels

BasePosition: TypeAlias = kernels.core.Position

MIN_SIDE, MAX_SIDE = 3, 64


def checked_shape(rows: int, cols: int, k: int) -> tuple[int, int, int]:
    rows = integer_between(rows, "the number of rows", MIN_SIDE, MAX_SIDE)
    cols = integer_between(cols, "the number of columns", MIN_SIDE, MAX_SIDE)
    k = integer_between(k, f"k on a {rows}x{cols} grid", MIN_SIDE, max(rows, cols))
    return rows, cols, k
