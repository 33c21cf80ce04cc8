"""Checking what a user's strategy returned, and saying what was wrong with it."""

import operator
from contextlib import suppress
from typing import Any

from naughts._backend import kernels
from naughts._numpy import Array, Cells, Marks, np
from naughts._quoting import shown
from naughts.position import Position


def checked_cell(answer: Any, position: Position, label: str = "") -> int:
    """What a function returned, as an open cell; or an error that says what it was."""

    def complaint(given: object, cause: str) -> str:
        returned = f"{position.to_move}'s strategy returned {shown(given)}"
        return f"{returned} for {label}{position!r}, but {cause}"

    if (cell := as_integer(answer)) is None:
        raise TypeError(complaint(answer, "a cell is an integer"))
    if not 0 <= cell < len(position.marks):
        last = len(position.marks) - 1
        raise ValueError(complaint(cell, f"the cells are 0 to {last}"))
    if (mark := position.marks[cell]) != "-":
        raise ValueError(complaint(cell, f"that cell is taken by {mark}"))
    return cell


def checked_cells(answer: Any, boards: Marks, k: int) -> Cells:
    """The same for a batched strategy."""
    cells = _one_each(answer, len(boards))
    if cells.dtype.kind in "iu" or set(map(type, cells)) == {int}:
        with suppress(OverflowError):
            wide = cells.astype(np.int64)
            if kernels.simulation.are_open(boards.ravel().data, wide.data):
                return wide.astype(np.int16)
    positions = (Position.parse(board, k=k) for board in boards)
    answers = enumerate(zip(cells.tolist(), positions, strict=True))
    return np.array([checked_cell(*a, f"board {i}, ") for i, a in answers], np.int16)


def _one_each(answer: Any, count: int) -> Array:
    if type(answer) is not np.ndarray:
        # A tensor may be on a device that NumPy cannot read.
        given = answer.tolist() if hasattr(answer, "tolist") else answer
        # As objects, one True or 1.0 neither passes nor spoils the rest.
        answer = np.asarray(given, object if isinstance(given, list | tuple) else None)
    if answer.shape in ((count,), (count, 1)) or (count, answer.shape) == (1, ()):
        return np.asarray(answer.reshape(count))
    given = f"the shape {answer.shape}" if answer.ndim else shown(answer.item())
    raise (ValueError if answer.ndim else TypeError)(
        f"a batched strategy returned {given} for {count:,} boards, "
        "but must return one cell for each"
    )


def as_integer(answer: Any) -> int | None:
    try:
        return None if isinstance(answer, bool) else operator.index(answer)
    except TypeError:
        return None
