"""Making sense of what people type. Letter case and stray spaces never matter."""

import re

from naughts._checks import quoted
from naughts._grid import Grid
from naughts.position import Position

# Python's int() reads the digits of every script, as \d does.
_NUMBER = r"(-?\d{1,20})"
_SIZE = re.compile(rf"{_NUMBER}(?: ?[x×] ?{_NUMBER})?(?: ?,? ?k ?=? ?{_NUMBER})?")
_MOVE = re.compile(rf"{_NUMBER}(?:(?: ?, ?| ){_NUMBER})?")


class InvalidInputError(ValueError):
    """What was typed is not a valid choice, size or move; the message says why."""


def tidy(text: str) -> str:
    return " ".join(text.removeprefix("\ufeff").lower().split())


def parse_choice(text: str) -> str:
    """Return 'begin' or 'quit'."""
    if tidy(text) in ("1", "b", "begin"):
        return "begin"
    if tidy(text) in ("2", "q", "quit"):
        return "quit"
    raise InvalidInputError(
        f"{quoted(text)} is not a valid choice. Type 1 to begin or 2 to quit."
    )


def parse_size(text: str, default_k: int = 3) -> Position:
    """Return the empty grid that text such as '15x15 k=5' asks for."""
    size = _SIZE.fullmatch(tidy(text) or "3")
    if not size:
        raise InvalidInputError(
            f"{quoted(text)} is not a valid size. Try 3, 4x6 or 15x15 k=5."
        )
    rows, cols, k = size.groups()
    try:
        return Position.empty(int(rows), int(cols or rows), k=int(k or default_k))
    except ValueError as error:
        raise InvalidInputError(
            f"{quoted(text)} is not a valid size: {error}."
        ) from None


def parse_move(text: str, grid: Grid) -> int:
    """Return the open cell that the text names."""
    inner = tidy(text)
    if inner.startswith("(") and inner.endswith(")"):
        inner = inner[1:-1].strip()
    move = _MOVE.fullmatch(inner)
    if not move or (move[2] is None and not is_classic(grid)):
        raise InvalidInputError(
            f"{quoted(text)} is not a valid move. Type {move_forms(grid)}."
        )
    if move[2] is None:
        cell = _index(move[1], "cell", 9)
    else:
        row = _index(move[1], "row", grid.rows)
        cell = row * grid.cols + _index(move[2], "column", grid.cols)
    if grid.marks[cell] != "-":
        name, owner = cell_name(cell, grid), grid.marks[cell]
        raise InvalidInputError(f"The cell at {name} is already taken by {owner}.")
    return cell


def _index(number: str, name: str, count: int) -> int:
    if not 1 <= int(number) <= count:
        raise InvalidInputError(
            f"There is no {name} {int(number)}: the {name}s are 1 to {count}."
        )
    return int(number) - 1


def is_classic(grid: Grid) -> bool:
    return grid.rows == grid.cols == 3


def move_forms(grid: Grid) -> str:
    forms = "a row and a column, such as 2 3"
    return f"{forms}, or a cell from 1 to 9" if is_classic(grid) else forms


def cell_name(cell: int, grid: Grid) -> str:
    row, col = divmod(cell, grid.cols)
    return f"row {row + 1}, column {col + 1}"
