"""Checking what a user's strategy returned, and saying what was wrong with it."""

import operator
from contextlib import suppress
from typing import Any

from naughts._numpy import Array, np
from naughts._quoting import shown
from naughts.position import Position


def checked_cell(answer: Any, position: Position, label: str = "", by: str = "") -> int:
    """What a function returned, as an open cell; or an error that says what it was."""

    def complaint(given: object, cause: str) -> str:
        source = by or f"{position.to_move}'s strategy returned"
        return f"{source} {shown(given)} for {label}{position!r}, but {cause}"

    if (cell := as_integer(answer)) is None:
        raise TypeError(complaint(answer, "a cell is an integer"))
    if not 0 <= cell < len(position.marks):
        last = len(position.marks) - 1
        raise ValueError(complaint(cell, f"the cells are 0 to {last}"))
    if (mark := position.marks[cell]) != "-":
        raise ValueError(complaint(cell, f"that cell is taken by {mark}"))
    return cell


def one_each(answer: Any, count: int, by: str) -> tuple[Array, Array]:
    """The items as given, and as int64, where -1 stands for what cannot be a cell."""
    cells = given = answer if type(answer) is np.ndarray else _as_array(answer)
    if given.shape not in ((count,), (count, 1)) and (count, given.shape) != (1, ()):
        what = f"the shape {given.shape}" if given.ndim else shown(given.item())
        raise (ValueError if given.ndim else TypeError)(
            f"{by} {what} for {count:,} boards, but there must be one cell for each"
        )
    if given.dtype.kind not in "iu":
        numbers = map(as_integer, given.ravel().tolist())
        cells = np.array([-1 if n is None else n for n in numbers]).clip(-1, 2**16)
    return given, np.ascontiguousarray(cells, np.int64).ravel()


def _as_array(answer: Any) -> Array:
    if hasattr(answer, "__array__") and not hasattr(answer, "mask"):
        with suppress(TypeError, RuntimeError):  # A tensor may be on another device.
            return np.asarray(answer)
    given = answer.tolist() if hasattr(answer, "tolist") else answer
    if isinstance(given, list | tuple) and set(map(type, given)) == {int}:
        with suppress(OverflowError):
            return np.array(given, np.int64)
    # As objects, one True or 1.0 neither passes nor spoils the rest.
    return np.asarray(given, object if isinstance(given, list | tuple) else None)


def as_integer(answer: Any) -> int | None:
    try:
        return None if isinstance(answer, bool) else operator.index(answer)
    except TypeError:
        return None
