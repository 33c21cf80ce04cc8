"""What every way of writing a grid comes down to: rows of X, O and -."""

import math
from collections.abc import Sequence, Sized

from naughts.position._grid import MIN_SIDE

CANONICAL = str.maketrans("xo._·", "XO---")


def rows_of(marks: str, cols: int) -> list[str]:
    return [marks[start : start + cols] for start in range(0, len(marks), cols or 1)]


def is_square(cells: int) -> bool:
    return cells >= MIN_SIDE**2 and math.isqrt(cells) ** 2 == cells


def as_square(marks: str) -> list[str]:
    if math.isqrt(len(marks)) ** 2 != len(marks):
        raise ValueError(
            f"{len(marks)} cells do not make a square; "
            "put / between rows, or give a list of rows"
        )
    return rows_of(marks, math.isqrt(len(marks)))


def check_lengths(rows: Sequence[Sized]) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"the rows are ragged: row 1 has {len(rows[0])} cells "
                f"and row {number} has {len(row)}"
            )


def ambiguous(cause: str, cure: str = "write - for each blank") -> ValueError:
    return ValueError(f"the position is ambiguous: {cause}; {cure}")
