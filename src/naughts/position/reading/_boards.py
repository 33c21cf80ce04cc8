"""Reading lists and arrays, and telling them from text."""

import math
import numbers
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any, Protocol, TypeAlias

from naughts._quoting import quoted
from naughts.position._grid import MAX_SIDE, BasePosition
from naughts.position.reading._drawings import read_drawing
from naughts.position.reading._rows import (
    ambiguous,
    as_square,
    canonical,
    check_lengths,
    is_square,
)


class _Array(Protocol):
    def __array__(self) -> Any: ...


Written: TypeAlias = str | Sequence[object] | _Array

_MAX_CELLS = MAX_SIDE**2
_MAX_LENGTH = 100_000  # Twice the game's drawing of the largest grid, in colour.
_TOO_LONG = f"the position is too long for a {MAX_SIDE}x{MAX_SIDE} grid"
_NUMBERS: dict[object, str] = {1: "X", -1: "O", 2: "O", 0: "-"}
_ADVICE = "use 'X', 'O' and '-', or else 1, -1 and 0"


def read_rows(board: Written) -> list[str]:
    """Return one or more rows of X, O and -, all of one length."""
    if isinstance(board, str):
        return _read_text([board])
    if is_plain_array(board) and (rows := _read_numbers(board)):
        return rows
    items = _as_list(board)
    if items is None:
        kind = type(board).__name__
        raise TypeError(f"a position must be text, a list or an array, not {kind}")
    if not items:
        raise ValueError("the position is empty")
    if _as_list(items[0]) is not None:
        return _read_nested(items)
    if all(isinstance(item, str) for item in items) and max(map(len, items)) > 1:
        if is_square(len(items)) and all(
            len(item) <= 3 and len(item.strip()) <= 1 for item in items
        ):
            raise ambiguous("the items may be rows, or cells with spaces around them")
        return _read_text(items)
    return as_square(_read_cells(items))


def is_plain_array(board: object) -> bool:
    """A subclass of NumPy's may have a mask."""
    return type(board).__name__ == "ndarray"


def _read_numbers(array: Any) -> list[str] | None:
    """A quick way for the usual array. None if it needs a closer look."""
    if array.ndim != 2 or array.size > _MAX_CELLS or array.dtype.kind not in "iuf":
        return None
    used = set(array.ravel().tolist())
    if not used or used >= {-1, 2} or not used <= _NUMBERS.keys():
        return None
    return ["".join(map(_NUMBERS.__getitem__, row)) for row in array.tolist()]


def _read_text(pieces: list[str]) -> list[str]:
    if sum(map(len, pieces)) > _MAX_LENGTH:
        raise ValueError(_TOO_LONG)
    lines = [line for piece in pieces for line in piece.splitlines() or [""]]
    if len(pieces) > 1 and all(re.fullmatch("[XOxo ]*", piece) for piece in pieces):
        lines = ["/".join(pieces)]  # These have no margins, as lines of text may.
    rows = read_drawing(lines)
    check_lengths([len(row) for row in rows])
    return rows


def _as_list(value: Any) -> list[Any] | None:
    """The items of a sequence or an array, or None for anything else."""
    # A Position is an array too, but reading it as one would lose its k.
    if hasattr(value, "__array__") and not isinstance(value, BasePosition):
        if math.prod(side or 1 for side in getattr(value, "shape", ())) > _MAX_CELLS:
            raise ValueError(_TOO_LONG)
        value = (value if hasattr(value, "tolist") else value.__array__()).tolist()
    if not isinstance(value, Sequence) or isinstance(value, str | bytes | bytearray):
        return None
    items = list(islice(value, _MAX_CELLS + 1))
    if len(items) > _MAX_CELLS:
        raise ValueError(_TOO_LONG)
    return items


def _read_nested(items: list[Any]) -> list[str]:
    cells: list[object] = []
    lengths = []
    for number, item in enumerate(items, 1):
        if (row := _as_list(item)) is None:
            raise ValueError(f"row 1 is a list of cells, but row {number} is not")
        cells += row
        lengths.append(len(row))
        if len(cells) > _MAX_CELLS:
            raise ValueError(_TOO_LONG)
    check_lengths(lengths)
    marks, cols = _read_cells(cells), lengths[0]
    return [marks[row * cols : (row + 1) * cols] for row in range(len(items))]


def _read_cells(cells: list[object]) -> str:
    marks = "".join(_mark(value, cell) for cell, value in enumerate(cells))
    used = {value for value in cells if value in _NUMBERS}
    if used >= {-1, 2}:
        raise ambiguous("it has both -1 and 2", "write O as one or the other")
    if used and any(isinstance(value, str) and value.strip() for value in cells):
        raise ambiguous("it mixes letters and numbers", _ADVICE)
    return marks


def _mark(value: Any, cell: int) -> str:
    shown = f"of type {type(value).__name__}"
    if value is None:
        return "-"
    if isinstance(value, str):
        if (mark := canonical(value.strip()[:2]) or "-") in ("X", "O", "-"):
            return mark
        shown = quoted(value)
    elif isinstance(value, numbers.Real) and not isinstance(value, bool):
        if value != value:  # NaN, which is how pandas keeps None.
            return "-"
        if value in _NUMBERS:
            return _NUMBERS[value]
        if not isinstance(value, int) or value.bit_length() < 100:
            shown = f"{value!s:.40}"
    raise ValueError(f"unknown mark {shown} in cell {cell}; {_ADVICE}")
