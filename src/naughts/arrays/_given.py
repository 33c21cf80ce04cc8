"""Reading many boards of numbers a few at a time, so that none is copied for long."""

import contextlib
import math
import numbers
import sys
from itertools import chain
from typing import Any

from naughts._arguments import thread_limit
from naughts._backend import kernels
from naughts._numpy import AnyBoards, Array, Marks, Results, np, require_memory
from naughts._quoting import shown
from naughts._shared.symmetries import images_of
from naughts.arrays._boards import Boards
from naughts.position import MAX_SIDE, MIN_SIDE, Position
from naughts.simulation import spread

# The cells in one call of a kernel: few enough to stay in the cache, and for Ctrl-C.
CELLS_AT_ONCE = 1 << 18
RESULT_BYTES = 4
_INDEX_BYTES = 12  # For each board, to list the unfinished ones.
_LISTS = list, tuple


def winners(
    boards: AnyBoards, *, k: int | None = None, threads: int | None = None
) -> Results:
    """Return 'X', 'O', 'D' or '-' for each board, as `winner` would. Needs NumPy.

    `boards` is a list of Positions, or n x rows x cols, where X is 1, O is -1 or 2, and
    an open cell is 0. Numbers need `k` if the grid is larger than 3x3.

    >>> winners([[[1, 1, 1], [-1, -1, 0], [0, 0, 0]]]).tolist()
    ['X']
    """
    return GivenBoards(boards, k).judge(thread_limit(threads))


def symmetries(array: AnyBoards) -> Array:
    """Stack its rotations and reflections, itself first: 8, or 4 if it is not square.

    Its last two axes are the grid's rows and columns. Needs NumPy.

    >>> symmetries([Position.empty(3, 4)] * 100).shape
    (4, 100, 3, 4)
    """
    given = _unmasked(array)
    grids = np.asarray(_each_an_array(given) if isinstance(given, _LISTS) else given)
    if grids.ndim < 2 or not all(MIN_SIDE <= n <= MAX_SIDE for n in grids.shape[-2:]):
        raise ValueError(
            f"the shape {grids.shape} does not end in a grid's; reshape it"
        )
    *rest, rows, cols = grids.shape
    flat, images = grids.reshape(*rest, rows * cols), images_of(rows, cols)
    return np.stack([flat.take(image, -1).reshape(grids.shape) for image in images])


class GivenBoards:
    """An array or a list of boards. `grid` is an empty one of their shape."""

    def __init__(self, boards: Any, k: int | None) -> None:
        if isinstance(boards, _LISTS):
            shape = (len(boards), *_cells_of(boards[0]).shape) if boards else (0,)
            if k is None and boards and isinstance(boards[0], Position):
                k = boards[0].k
        elif hasattr(boards, "__array__") or isinstance(boards, memoryview):
            if isinstance(boards, Boards):
                if k not in (None, boards.k):
                    raise ValueError(f"the boards have k={boards.k}, not {k}")
                k = boards.k
            boards = boards if _is_masked(type(boards)) else np.asarray(boards)
            shape = boards.shape
        else:
            kind = type(boards).__name__
            raise TypeError(f"boards must be an array or a list, not {kind}")
        if len(shape) != 3 and shape != (0,):
            raise ValueError(
                "boards must be n x rows x cols, with rows all of one length, "
                f"but their shape is {shape}; {_how_to_reshape(shape)}"
            )
        # With no boards, any k will do.
        self._boards, self._shape = boards, shape[1:] or (MAX_SIDE, MAX_SIDE)
        self.grid = Position.empty(*self._shape, k=3 if k is None else k)
        self._step = CELLS_AT_ONCE // len(self.grid.marks)
        if k is None and shape[1:] not in ((), (3, 3)):
            size = f"{self.grid.rows}x{self.grid.cols}"
            raise ValueError(f"boards of {size} need k, the number in a row that wins")

    def __len__(self) -> int:
        return len(self._boards)

    def judge(self, threads: int | None) -> Results:
        def judge_part(first: int, stop: int) -> None:
            marks, codes = self._read(first, stop), results[first:stop].view(np.uint32)
            kernels.simulation.find_winners(self.grid, marks.ravel().data, codes.data)

        require_memory(len(self) * RESULT_BYTES, f"the results of {len(self):,} boards")
        results = np.empty(len(self), "U1")
        threads = 1 if isinstance(self._boards, _LISTS) else threads  # For the GIL.
        spread(judge_part, len(self), self._step, threads)
        return results

    def read_reachable(self, answer_bytes: int) -> tuple[Marks, Results]:
        """A copy of the boards, and their results, leaving room for an answer each."""
        each = len(self.grid.marks) + RESULT_BYTES + _INDEX_BYTES + answer_bytes
        require_memory(len(self) * each, f"{len(self):,} boards")
        copy = np.empty((len(self), self.grid.rows, self.grid.cols), np.int8)
        results = np.empty(len(self), "U1")
        for first in range(0, len(self), self._step):
            marks = copy[first : (stop := first + self._step)]
            marks[:] = self._read(first, stop).reshape(marks.shape)
            part = self.grid, marks.ravel().data, results[first:stop].view("u4").data
            kernels.simulation.find_winners(*part)
            if (bad := kernels.simulation.find_unreachable(*part)) is not None:
                self._refuse(marks[bad], first + bad)
        return copy, results

    def _refuse(self, board: Marks, number: int) -> None:
        try:
            Position.parse(board, k=self.grid.k)
        except ValueError as cause:
            raise ValueError(f"play cannot reach board {number}: {cause}") from None

    def _read(self, first: int, stop: int) -> Marks:
        some = _unmasked(self._boards[first:stop])
        if not isinstance(some, np.ndarray):
            for number, board in enumerate(some, first):
                if isinstance(board, Position) and board.k != self.grid.k:
                    raise ValueError(
                        f"board {number} has k={board.k}, not {self.grid.k}"
                    )
            some = _each_an_array(some)
        top = None
        with contextlib.suppress(ValueError):  # From boards of different shapes.
            top = self._top_if_clean(array := np.asarray(some))
        if top is None:
            for number, board in enumerate(some, first):
                self._check(board, number)
        marks = np.ascontiguousarray(array, np.int8).reshape(len(some), -1)
        return _without_twos(marks, first) if top in (None, 2) else marks

    def _top_if_clean(self, array: Array) -> int | None:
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
            like = "x".join(map(str, self._shape))
            raise ValueError(f"board {number} is not {like}, as board 0 is")
        for cell, value in enumerate(cells.flat):
            is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
            if not (is_number and value in (1, -1, 2, 0)):
                raise ValueError(
                    f"board {number} has {shown(value)} in cell {cell}; "
                    "use 1 for X, -1 or 2 for O, and 0 for an open cell"
                )


def _how_to_reshape(shape: tuple[int, ...]) -> str:
    """Only the user knows what is meant: 9x9 may be one board, or nine of 3x3."""
    side = math.isqrt(shape[1]) if len(shape) == 2 else 0
    is_square = side >= MIN_SIDE and side**2 == shape[1]
    rows, cols = (side, side) if is_square else ("rows", "cols")
    reshape = f"numpy.reshape(boards, (-1, {rows}, {cols}))"
    if_lone = "for one board write [board], and " * (len(shape) == 2)
    return f"{if_lone}for boards of {rows} x {cols} write {reshape}"


def _without_twos(marks: Marks, first: int) -> Marks:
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


def _each_an_array(boards: Any) -> list[Any]:
    """Inside a list, NumPy 1 does not see that a Position is an array."""
    return [np.asarray(b) if hasattr(b, "__array__") else b for b in boards]


def _cells_of(board: object) -> Array:
    return np.array(board, object)
