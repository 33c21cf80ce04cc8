"""What every way of writing a grid comes down to: rows of X, O and -."""

import math
import re

from naughts._quoting import quoted
from naughts.position._grid import MIN_SIDE

BAR = "|"

_CANONICAL = str.maketrans("xo._·", "XO---")


def canonical(text: str) -> str:
    return text.translate(_CANONICAL)


def split_rows(lines: list[str]) -> list[str]:
    return [row for line in lines for row in line.strip("/").split("/")]


def check_marks(rows: list[str]) -> None:
    for number, row in enumerate(rows, 1):
        if unknown := re.search(r"[^XO\s-]", row):
            raise ValueError(
                f"unknown mark {quoted(unknown[0])} in row {number}; "
                "use the letters X and O, and - for a blank"
            )


def check_lengths(lengths: list[int]) -> None:
    for number, length in enumerate(lengths, 1):
        if length != lengths[0]:
            raise ValueError(
                f"the rows are ragged: row 1 has {lengths[0]} cells "
                f"and row {number} has {length}"
            )


def is_square(cells: int) -> bool:
    return cells >= MIN_SIDE**2 and math.isqrt(cells) ** 2 == cells


def as_square(run: str) -> list[str]:
    side = math.isqrt(len(run))
    if side * side != len(run):
        raise ValueError(
            f"{len(run)} cells do not make a square; "
            "put / between rows, or give a list of rows"
        )
    return [run[start : start + side] for start in range(0, len(run), side)]


def ambiguous(cause: str, cure: str = "write - for each blank") -> ValueError:
    return ValueError(f"the position is ambiguous: {cause}; {cure}")
