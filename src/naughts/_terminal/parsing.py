"""Making sense of what people type. Letter case and stray spaces never matter."""

import re

from naughts._checks import quoted
from naughts._terminal.wording import cell_name
from naughts.position import Position

# Python's int() reads the digits of every script, as \d does.
_NUMBER = r"(-?\d{1,20})"
_SIZE = re.compile(rf"{_NUMBER}(?: ?[x×] ?{_NUMBER})?(?: ?,? ?k ?=? ?{_NUMBER})?")
_MOVE = re.compile(rf"{_NUMBER}(?:(?: ?, ?| ){_NUMBER})?")


class InvalidInputError(ValueError):
    """What was typed is not a valid choice, size or move; the message says why."""

    __module__ = "naughts.game"  # Its public name, for tracebacks and pickles.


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


def parse_move(text: str, position: Position) -> int:
    """Return the open cell that the text names."""
    inner = tidy(text)
    if inner.startswith("(") and inner.endswith(")"):
        inner = inner[1:-1].strip()
    move = _MOVE.fullmatch(inner)
    if not move or (move[2] is None and not _is_classic(position)):
        raise InvalidInputError(
            f"{quoted(text)} is not a valid move. Type {move_forms(position)}."
        )
    if move[2] is None:
        cell = _index(move[1], "cell", 9)
    else:
        row = _index(move[1], "row", position.rows)
        cell = row * position.cols + _index(move[2], "column", position.cols)
    if position.marks[cell] != "-":
        name, owner = cell_name(cell, position), position.marks[cell]
        raise InvalidInputError(f"The cell at {name} is already taken by {owner}.")
    return cell


def _index(number: str, name: str, count: int) -> int:
    if not 1 <= int(number) <= count:
        raise InvalidInputError(
            f"There is no {name} {int(number)}: the {name}s are 1 to {count}."
        )
    return int(number) - 1


def _is_classic(position: Position) -> bool:
    return position.rows == position.cols == 3


def move_forms(position: Position) -> str:
    forms = "a row and a column, such as 2 3"
    return f"{forms}, or a cell from 1 to 9" if _is_classic(position) else forms
