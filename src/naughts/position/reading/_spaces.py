"""Reading text without bars, where a space may be a blank cell or only spacing."""

import math
import re
from itertools import chain

from naughts.position._grid import MIN_SIDE
from naughts.position.reading._rows import ambiguous, as_square, is_square

_EITHER = "its spaces may be blank cells, or only spacing"


def read_plain(lines: list[str], cols: int | None) -> list[str]:
    """`cols` is the number of columns, if the drawing has labels."""
    text = "\n".join(lines).strip("\n")
    typed = re.split(r"/?\n|/", text)
    trimmed = filter(None, (line.strip().strip("/") for line in lines))
    words = [row.split() for line in trimmed for row in line.split("/")]
    if not cols and re.fullmatch(r"[XO/\s]*", text):  # Spaces may stand for blanks.
        table = [row.split("\t") for row in typed]  # As a spreadsheet is copied.
        if min(map(len, table)) >= MIN_SIDE and {*map(len, chain(*table))} == {0, 1}:
            raise ambiguous("its tabs may hold blank cells, or be only spacing")
        if len(typed) == 1 and _is_run_of_cells(text):
            return as_square(text.replace(" ", "-"))
        if len(typed) > 1 and " " in text and _are_cells(typed, words):
            _check_shape(typed, has_line_ends=len(lines) > 1)
            return [row.replace(" ", "-") for row in typed]

    if not any(words):
        raise ValueError("the position is empty")
    rows = list(map("".join, words))
    if len(rows) > 1 or rows[0].strip("XO-"):
        return rows
    square = as_square(rows[0])
    if not _is_grouped(words[0]):
        raise ValueError("the spaces leave the rows unclear; put / between rows")
    return square


def _is_grouped(words: list[str]) -> bool:
    """By cell, by row or not at all: four groups of nine are not six rows of six."""
    cells = sum(map(len, words))
    sizes = {1}, {math.isqrt(cells)}, {cells}
    return is_square(cells) and {*map(len, words)} in sizes


def _is_run_of_cells(text: str) -> bool:
    """Whether each character of a single line is a cell of a square grid."""
    words = text.split()
    if not is_square(len(text)) or (_is_grouped(words) and text == " ".join(words)):
        return False  # 25 cells and the spaces between them are 49 characters.
    if _is_grouped(words) or _is_full([[word] for word in words]):
        raise ambiguous(_EITHER)
    return True


def _is_full(words: list[list[str]]) -> bool:
    """Whether the marks alone make a grid, each row all spaced or all packed."""
    widths = {len("".join(row)) for row in words}
    is_grid = len(widths) == 1 and min(len(words), *widths) >= MIN_SIDE
    return is_grid and all(len(row) in (1, *widths) for row in words)


def _are_cells(typed: list[str], words: list[list[str]]) -> bool:
    height, width = len(typed), max(map(len, typed))
    is_rectangle = min(height, width) >= MIN_SIDE and {*map(len, typed)} == {width}
    is_aligned = len({row.replace("O", "X") for row in typed if row.strip()}) == 1
    # Three spaces are how a blank looks among spaced cells.
    has_gaps = not is_aligned and any("   " in row.strip() for row in typed)
    if has_gaps or not _is_full(words):
        if not is_rectangle and len(words) > 1:
            raise ValueError(
                "the rows are ragged or too short, whether spaces are blank cells "
                "or only spacing; write - for each blank"
            )
        return is_rectangle

    # The marks would make a full grid too, as in "X O X".
    is_spaced = all(len(row) > 1 for row in words)
    if " " * width in typed:
        if is_rectangle and height == width and not is_spaced:
            return True  # A stray row of spaces would hardly fill a square out.
    elif not is_rectangle or (is_spaced and is_aligned):
        return False
    raise ambiguous(_EITHER)


def _check_shape(rows: list[str], has_line_ends: bool) -> None:
    """A square stands as it is. Another shape may be a smaller grid, spread out."""
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    if len(rows) == len(columns):
        return
    halves = "".join(columns[::2]), "".join(columns[1::2])
    if len(columns) >= 2 * MIN_SIDE - 1 and any(map(str.isspace, halves)):
        raise ambiguous("every second column may be blank, or only spacing")
    edges = rows[0], rows[-1], columns[0], columns[-1]
    if has_line_ends and any(map(str.isspace, edges)):
        raise ambiguous("the spaces along an edge may be blank cells, or a margin")
