"""Reading many boards of numbers a few at a time, so that none is copied for long."""

import contextlib
import numbers
import sys
from itertools import chain
from typing import TYPE_CHECKING, Any

from naughts._checks import shown
from naughts.position import MAX_SIDE, Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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
        if len(shape) != 3:
            raise ValueError(
                f"boards must be n x rows x cols, but their shape is {shape}; "
                "each board is a list of rows, all of one length"
            )
        self._boards, self.grid = boards, Position.empty(*shape[1:], k=k)

    def __len__(self) -> int:
        return len(self._boards)

    def read(self, first: int, stop: int) -> "NDArray[np.int8]":
        import numpy as np

        some = _unmasked(self._boards[first:stop])
        if not isinstance(some, np.ndarray):
            for number, board in enumerate(some, first):
                if isinstance(board, Position) and board.k != self.grid.k:
                    raise ValueError(f"board {number} has k={board.k}; pass that as k")
            # Inside a list, NumPy 1 does not see that a Position is an array.
            some = [np.asarray(b) if hasattr(b, "__array__") else b for b in some]
        with contextlib.suppress(ValueError):  # From boards of different shapes.
            if self._is_clean(array := np.asarray(some)):
                return np.ascontiguousarray(array, np.int8)
        for number, board in enumerate(some, first):
            self._check(board, number)
        return np.ascontiguousarray(some, np.int8)

    def _is_clean(self, array: "NDArray[Any]") -> bool:
        """A quick test for the usual input. What fails it is checked cell by cell."""
        return bool(
            array.shape[1:] == (self.grid.rows, self.grid.cols)
            and array.dtype.kind in "iuf"
            and -1 <= array.min() <= array.max() <= 1
            and (array.dtype.kind != "f" or (array == array.round()).all())
        )

    def _check(self, board: object, number: int) -> None:
        cells, rows, cols = _cells_of(board), self.grid.rows, self.grid.cols
        if cells.shape != (rows, cols):
            raise ValueError(f"board {number} is not {rows}x{cols}, as board 0 is")
        for cell, value in enumerate(cells.flat):
            is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
            if not (is_number and value in (1, -1, 0)):
                raise ValueError(
                    f"board {number} has {shown(value)} in cell {cell}; "
                    "use 1 for X, -1 for O and 0 for an open cell"
                )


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
