"""Reading many boards of numbers a few at a time, so that none is copied for long."""

import contextlib
import math
import numbers
import sys
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from naughts._backend import kernels
from naughts._checks import shown
from naughts._numpy import require_memory
from naughts.position import MAX_SIDE, MIN_SIDE, Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The cells in one call of a kernel: few enough to stay in the cache, and for Ctrl-C.
CELLS_AT_ONCE = 1 << 18
RESULT_BYTES = 4
_INDEX_BYTES = 12  # For each board, to list the unfinished ones.
_LISTS = list, tuple


class Boards:
    """An array or a list of boards. `grid` is an empty one of their shape."""

    def __init__(self, boards: Any, k: int) -> None:
        import numpy as np

        if isinstance(boards, _LISTS):
            shape = (len(boards), *_cells_of(boards[0]).shape) if boards else (0,)
        elif hasattr(boards, "__array__") or isinstance(boards, memoryview):
            boards = boards if _is_masked(type(boards)) else np.asarray(boards)
            shape = boards.shape
        else:
            kind = type(boards).__name__
            raise TypeError(f"boards must be an array or a list, not {kind}")
        if shape == (0,):
            shape = 0, MAX_SIDE, MAX_SIDE  # No boards, so any k will do.
        self._boards, self._shape = boards, shape[1:]
        side = math.isqrt(shape[1]) if len(shape) == 2 else 0
        if side >= MIN_SIDE and side**2 == shape[1]:
            shape = shape[0], side, side
        if len(shape) != 3:
            raise ValueError(
                f"boards must be n x rows x cols, but their shape is {shape}; "
                "each board is a list of rows, all of one length, "
                "or the cells of a square grid"
            )
        self.grid = Position.empty(*shape[1:], k=k)

    def __len__(self) -> int:
        return len(self._boards)

    def judge(self) -> "NDArray[np.str_]":
        import numpy as np

        require_memory(len(self) * RESULT_BYTES, f"the results of {len(self):,} boards")
        results = np.empty(len(self), "U1")
        for some in self._parts():
            marks, codes = self._read(some).ravel(), results[some].view(np.uint32)
            kernels.winners.find_winners(self.grid, marks.data, codes.data)
        return results

    def read_reachable(
        self, answer_bytes: int
    ) -> tuple["NDArray[np.int8]", "NDArray[np.str_]"]:
        """A copy of the boards, and their results, leaving room for an answer each."""
        import numpy as np

        each = len(self.grid.marks) + RESULT_BYTES + _INDEX_BYTES + answer_bytes
        require_memory(len(self) * each, f"{len(self):,} boards")
        copy = np.empty((len(self), self.grid.rows, self.grid.cols), np.int8)
        results = np.empty(len(self), "U1")
        for some in self._parts():
            copy[some] = self._read(some).reshape(-1, *copy.shape[1:])
            part = (
                self.grid,
                copy[some].ravel().data,
                results[some].view(np.uint32).data,
            )
            kernels.winners.find_winners(*part)
            if (bad := kernels.boards.find_unreachable(*part)) is not None:
                self._refuse(copy[some][bad], some.start + bad)
        return copy, results

    def _parts(self) -> Iterator[slice]:
        step = CELLS_AT_ONCE // len(self.grid.marks)
        return (slice(first, first + step) for first in range(0, len(self), step))

    def _refuse(self, board: "NDArray[np.int8]", number: int) -> None:
        try:
            Position.parse(board, k=self.grid.k)
        except ValueError as cause:
            raise ValueError(f"play cannot reach board {number}: {cause}") from None

    def _read(self, part: slice) -> "NDArray[np.int8]":
        import numpy as np

        some, first = _unmasked(self._boards[part]), part.start
        if not isinstance(some, np.ndarray):
            for number, board in enumerate(some, first):
                if isinstance(board, Position) and board.k != self.grid.k:
                    raise ValueError(f"board {number} has k={board.k}; pass that as k")
            # Inside a list, NumPy 1 does not see that a Position is an array.
            some = [np.asarray(b) if hasattr(b, "__array__") else b for b in some]
        top = None
        with contextlib.suppress(ValueError):  # From boards of different shapes.
            top = self._top_if_clean(array := np.asarray(some))
        if top is None:
            for number, board in enumerate(some, first):
                self._check(board, number)
        marks = np.ascontiguousarray(array, np.int8).reshape(len(some), -1)
        return _without_twos(marks, first) if top in (None, 2) else marks

    def _top_if_clean(self, array: "NDArray[Any]") -> int | None:
        """The greatest value, or None if the input must be checked cell by cell."""
        is_clean = (
            array.shape[1:] == self._shape
            and array.dtype.kind in "iuf"
            and -1 <= array.min() <= (top := array.max()) <= 2
            and (array.dtype.kind != "f" or (array == array.round()).all())
        )
        return int(top) if is_clean else None

    def _check(self, board: object, number: int) -> None:
        if (cells := _cells_of(board)).shape != self._shape:
            like = "x".join(map(str, self._shape)) + " cells" * (len(self._shape) == 1)
            raise ValueError(f"board {number} is not {like}, as board 0 is")
        for cell, value in enumerate(cells.flat):
            is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
            if not (is_number and value in (1, -1, 2, 0)):
                raise ValueError(
                    f"board {number} has {shown(value)} in cell {cell}; "
                    "use 1 for X, -1 or 2 for O, and 0 for an open cell"
                )


def _without_twos(marks: "NDArray[np.int8]", first: int) -> "NDArray[np.int8]":
    twos = marks == 2
    if (marks < 0).any() and (both := twos.any(1) & (marks < 0).any(1)).any():
        number = first + both.argmax()
        raise ValueError(
            f"board {number} has both -1 and 2; write O as one or the other"
        )
    marks = marks.copy()  # It may be the user's own.
    marks[twos] = -1
    return marks


def _is_masked(kind: type) -> bool:
    return hasattr(kind, "filled")  # Asked this way, numpy.ma need not be loaded.


def _unmasked(boards: Any) -> Any:
    """With masked cells open, as `parse` has them. NumPy would drop the masks."""
    if _is_masked(type(boards)):
        return boards.filled(0)
    if isinstance(boards, _LISTS) and "numpy.ma" in sys.modules:
        rows = chain.from_iterable(b for b in boards if isinstance(b, _LISTS))
        if any(map(_is_masked, set(map(type, chain(boards, rows))))):
            return list(map(_unmasked, boards))
    return boards


def _cells_of(board: object) -> "NDArray[Any]":
    import numpy as np

    return np.array(board, object)
