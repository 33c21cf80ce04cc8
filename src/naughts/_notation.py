"""Reading a grid from position text, as people type it."""

import math
import re

from naughts._checks import quoted
from naughts._grid import MAX_SIDE, Grid

_CANONICAL = str.maketrans("xo._", "XO--")
_MAX_LENGTH = 100_000  # Many times the largest grid with spaces all through it.


def read_grid(text: str, k: int) -> Grid:
    if not isinstance(text, str):
        raise TypeError(f"a position must be text, not {type(text).__name__}")
    if len(text) > _MAX_LENGTH:
        raise ValueError(f"the position is too long for a {MAX_SIDE}x{MAX_SIDE} grid")
    rows = _split_rows(text.removeprefix("\ufeff").translate(_CANONICAL))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"the rows are ragged: row 1 has {len(rows[0])} cells "
                f"and row {number} has {len(row)}"
            )
    return Grid.empty(len(rows), len(rows[0]), k)._replace(marks="".join(rows))


def _split_rows(text: str) -> list[str]:
    lines = (line.strip().strip("/") for line in text.splitlines())
    spaced = [row for line in lines if line for row in line.split("/")]
    if not spaced:
        raise ValueError("the position is empty")
    rows = ["".join(row.split()) for row in spaced]
    for number, row in enumerate(rows, 1):
        if unknown := re.search("[^XO-]", row):
            raise ValueError(
                f"unknown mark {quoted(unknown[0])} in row {number}; "
                "use the letters X and O, and - for a blank"
            )
    return rows if len(rows) > 1 else _split_square(spaced[0].split())


def _split_square(groups: list[str]) -> list[str]:
    run = "".join(groups)
    side = math.isqrt(len(run))
    if side * side != len(run):
        raise ValueError(f"{len(run)} cells do not make a square; put / between rows")
    # Four groups of nine must not be mistaken for six rows of six.
    if {len(group) for group in groups} not in ({1}, {side}, {len(run)}):
        raise ValueError("the spaces leave the rows unclear; put / between rows")
    return [run[start : start + side] for start in range(0, len(run), side)]
