"""Reading text without bars, where a space may be a blank cell or only spacing."""

import math
import re

from naughts.position._grid import MIN_SIDE
from naughts.position.reading._rows import (
    ambiguous,
    as_square,
    check_marks,
    is_square,
    split_rows,
)

_EITHER = "its spaces may be blank cells, or only spacing"


def read_plain(lines: list[str]) -> list[str]:
    trimmed = split_rows([line.strip() for line in lines if line.strip().strip("/")])
    check_marks(trimmed)
    if not any("-" in row for row in trimmed):  # Then spaces may stand for blanks.
        whole = re.split(r"/?\n|/", "\n".join(lines).strip("\n"))
        _check_tabs(whole)
        if len(whole) == 1 and _is_one_run(whole[0]):
            return as_square(whole[0].replace(" ", "-"))
        if len(whole) > 1 and _spaces_are_cells(whole, trimmed):
            _check_shape(whole, has_line_ends=len(lines) > 1)
            return [row.replace(" ", "-") for row in whole]

    if not "".join(trimmed).strip():
        raise ValueError("the position is empty")
    if len(trimmed) > 1:
        return ["".join(row.split()) for row in trimmed]
    square = as_square("".join(trimmed[0].split()))
    if not _is_grouped(trimmed[0].split()):
        raise ValueError("the spaces leave the rows unclear; put / between rows")
    return square


def _check_tabs(rows: list[str]) -> None:
    """A spreadsheet leaves nothing between the tabs of a blank cell."""
    table = [[cell.strip() for cell in row.split("\t")] for row in rows]
    widths, lengths = {*map(len, table)}, {len(cell) for row in table for cell in row}
    if len(widths) == 1 and min(widths) >= MIN_SIDE and lengths == {0, 1}:
        raise ambiguous("its tabs may hold blank cells, or be only spacing")


def _is_one_run(text: str) -> bool:
    """Whether each character of a single line is a cell of a square grid."""
    if not (is_square(len(text)) and re.fullmatch("[XO ]*", text) and " " in text):
        return False
    groups = text.split()
    if is_square(len("".join(groups))) and _is_grouped(groups):
        if text == " ".join(groups):
            return False  # 25 cells and the spaces between them are 49 characters.
    elif not _is_full(groups):
        return True
    raise ambiguous(_EITHER)


def _is_grouped(groups: list[str]) -> bool:
    """By cell, by row or not at all: four groups of nine are not six rows of six."""
    cells = sum(map(len, groups))
    return {*map(len, groups)} in ({1}, {math.isqrt(cells)}, {cells})


def _spaces_are_cells(whole: list[str], trimmed: list[str]) -> bool:
    """`whole` is the rows as typed; `trimmed` leaves out the spaces around them."""
    height, width = len(whole), len(whole[0])
    is_rectangle = min(height, width) >= MIN_SIDE and all(
        len(row) == width and re.fullmatch("[XO ]*", row) for row in whole
    )
    if not any(" " in row for row in whole):
        return False
    if not _is_full(trimmed):
        if not is_rectangle and len(trimmed) > 1:
            raise ValueError(
                "the rows are ragged or too short, whether spaces are blank cells "
                "or only spacing; write - for each blank"
            )
        return is_rectangle

    # The marks would make a full grid too, as in "X O X".
    if " " * max(map(len, whole)) in whole:
        if is_rectangle and height == width and not _is_spaced(trimmed):
            return True  # A stray row of spaces would hardly fill a square out.
    elif not is_rectangle or (_is_spaced(trimmed) and _is_aligned(whole)):
        return False
    raise ambiguous(_EITHER)


def _check_shape(rows: list[str], has_line_ends: bool) -> None:
    """A square stands as it is. Another shape may be a smaller grid, spread out."""
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    if len(rows) == len(columns):
        return
    if len(columns) >= 2 * MIN_SIDE - 1 and any(
        "".join(columns[first::2]).isspace() for first in (0, 1)
    ):
        raise ambiguous("every second column may be blank, or only spacing")
    edges = rows[0], rows[-1], columns[0], columns[-1]
    if has_line_ends and any(edge.isspace() for edge in edges):
        raise ambiguous("the spaces along an edge may be blank cells, or a margin")


def _is_full(rows: list[str]) -> bool:
    """Whether the marks alone make a grid, each row all spaced or all packed."""
    counts = {len("".join(row.split())) for row in rows}
    if len(counts) > 1 or min([len(rows), *counts]) < MIN_SIDE:
        return False
    rows = [row.strip() for row in rows]
    if not _is_aligned(rows) and any("   " in row for row in rows):
        return False  # That is how a blank looks among spaced cells.
    return all(len(row.split()) == 1 or _is_spaced([row]) for row in rows)


def _is_spaced(rows: list[str]) -> bool:
    return all(len(word) == 1 for row in rows for word in row.split())


def _is_aligned(rows: list[str]) -> bool:
    return len({row.replace("O", "X") for row in rows}) == 1
