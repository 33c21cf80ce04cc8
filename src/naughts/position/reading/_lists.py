"""Reading lists and arrays, and telling them from text."""

import math
import numbers
import re
from collections.abc import Sequence
from itertools import chain, islice
from typing import Any, Protocol, TypeAlias

from naughts._quoting import quoted
from naughts._shared.marks import LETTERS
from naughts.position._grid import MAX_SIDE, BasePosition
from naughts.position.reading._rows import (
    CANONICAL,
    ambiguous,
    as_square,
    check_lengths,
    is_square,
    rows_of,
)
from naughts.position.reading._text import read_text


class _Array(Protocol):
    def __array__(self) -> Any: ...


Written: TypeAlias = str | Sequence[object] | _Array
_Real = int | float | numbers.Real  # The first two are quicker to check.

_MAX_CELLS = MAX_SIDE**2
_MAX_LENGTH = 100_000  # Twice the game's drawing of the largest grid, in colour.
_NUMBERS: dict[object, str] = {1: "X", -1: "O", 2: "O", 0: "-"}
_ADVICE = "use 'X', 'O' and '-', or else 1, -1 and 0"


def read_rows(board: Any) -> list[str]:
    """Return one or more rows of X, O and -, all of one length."""
    # The usual array is read quickly. A subclass of NumPy's may have a mask.
    is_plain = type(board).__name__ == "ndarray" and board.dtype.char == "b"
    is_usual = is_plain and board.ndim == 2 and 0 < board.size <= _MAX_CELLS
    if is_usual and "?" not in (marks := board.tobytes().translate(LETTERS).decode()):
        return rows_of(marks, board.shape[1])

    if (items := [board] if isinstance(board, str) else _as_list(board)) is None:
        kind = type(board).__name__
        raise TypeError(f"a position must be text, a list or an array, not {kind}")
    if not items:
        raise ValueError("the position is empty")
    if _as_list(items[0]) is not None:
        return _read_nested(items)
    if not all(isinstance(item, str) for item in items) or (
        len(items) > 1 and max(map(len, items)) <= 1
    ):
        return as_square(_read_cells(items))

    _check_size(sum(map(len, items)), _MAX_LENGTH)
    if is_square(len(items)) and all(re.fullmatch(r" ?.? ?", item) for item in items):
        raise ambiguous("the items may be rows, or cells with spaces around them")
    if len(items) > 1 and all(re.fullmatch("[XOxo ]*", item) for item in items):
        return read_text("/".join(items))  # These have no margins, as lines may.
    return read_text("\n".join(chain(*(item.splitlines() or [""] for item in items))))


def _check_size(size: int, most: int = _MAX_CELLS) -> None:
    if size > most:
        raise ValueError(f"the position is too long for a {MAX_SIDE}x{MAX_SIDE} grid")


def _as_list(value: Any) -> list[Any] | None:
    """The items of a sequence or an array, or None for anything else."""
    # A Position is an array too, but reading it as one would lose its k.
    if hasattr(value, "__array__") and not isinstance(value, BasePosition):
        _check_size(math.prod(side or 1 for side in getattr(value, "shape", ())))
        value = (value if hasattr(value, "tolist") else value.__array__()).tolist()
    if not isinstance(value, Sequence) or isinstance(value, str | bytes | bytearray):
        return None
    _check_size(len(items := list(islice(value, _MAX_CELLS + 1))))
    return items


def _read_nested(items: list[Any]) -> list[str]:
    rows = []
    for number, item in enumerate(items, 1):
        if (row := _as_list(item)) is None:
            raise ValueError(f"row 1 is a list of cells, but row {number} is not")
        _check_size(number * len(row))
        rows.append(row)
    check_lengths(rows)
    return rows_of(_read_cells([*chain(*rows)]), len(rows[0])) or [""] * len(rows)


def _read_cells(cells: list[object]) -> str:
    marks = "".join(_mark(value, cell) for cell, value in enumerate(cells))
    used = _NUMBERS.keys() & cells
    if used >= {-1, 2}:
        raise ambiguous("it has both -1 and 2", "write O as one or the other")
    if used and any(isinstance(value, str) and value.strip() for value in set(cells)):
        raise ambiguous("it mixes letters and numbers", _ADVICE)
    return marks


def _mark(value: Any, cell: int) -> str:
    is_number = isinstance(value, _Real) and type(value) is not bool
    if is_number and value in _NUMBERS:
        return _NUMBERS[value]
    if value is None or (is_number and value != value):  # pandas keeps None as NaN.
        return "-"
    shown = f"of type {type(value).__name__}"
    if isinstance(value, str):
        if (mark := value.strip()[:2].translate(CANONICAL) or "-") in ("X", "O", "-"):
            return mark
        shown = quoted(value)
    elif is_number and (abs(value) < 2**100 or not isinstance(value, numbers.Rational)):
        shown = f"{value!s:.40}"
    raise ValueError(f"unknown mark {shown} in cell {cell}; {_ADVICE}")
