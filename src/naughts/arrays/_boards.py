"""Many games that move together, for a learner or a tree search."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from naughts._arguments import count_between
from naughts._backend import kernels
from naughts._numpy import AnyBoards, Array, Marks, np, require_memory
from naughts.position import Position, as_start, emptied, from_int8
from naughts.simulation import MAX_GAMES
from naughts.strategies import checked_cell, one_each

_CELL_BYTES = 8  # During a step, with a little to spare for its results.


class Boards:
    """n games, each at `start` (default: empty 3x3). Needs NumPy.

    `boards[3]` is a Position. A slice, a list or a mask gives a copy of those games.
    """

    __module__ = "naughts.arrays"  # So that a pickle names nothing private.

    def __init__(self, n: int | float, start: Position | None = None) -> None:
        n, start = count_between(n, "n", 0, MAX_GAMES), as_start(start)
        require_memory(n * len(start.marks) * _CELL_BYTES, f"{n:,} boards")
        self.rows, self.cols, self.k = start.rows, start.cols, start.k
        self._grid = emptied(start)
        view = np.ravel(start) * (1 if start.to_move == "X" else -1)
        self._start = views, legal = np.array([[view, -view]]), np.array([view == 0])
        # As step_boards has them. A step replaces them, so a copy may share them.
        self._views, self._legal = views.repeat(n, axis=0), legal.repeat(n, axis=0)

    def __len__(self) -> int:
        return len(self._legal)

    def __iter__(self) -> Iterator[Position]:
        return (from_int8(self._grid, board) for board in np.asarray(self))

    def __getitem__(self, indexes: Any) -> Any:
        if hasattr(indexes, "__array__"):  # A tensor of one would pass for an integer.
            indexes = np.asarray(indexes)
        part, chosen = copy(self), np.arange(len(self))[indexes]
        for name in "_views", "_legal":
            setattr(part, name, getattr(self, name).take(chosen.ravel(), axis=0))
        return part if chosen.ndim else next(iter(part))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Marks:
        """For numpy.asarray: n x rows x cols, where X is 1, O is -1 and open is 0."""
        if copy is False:
            raise ValueError("Boards cannot become an array without a copy")
        o_to_move = self._views[:, 1].sum(axis=1, dtype=np.int8)  # X is a mark ahead.
        marks = self._views[np.arange(len(self)), o_to_move]
        return np.asarray(marks.reshape(-1, self.rows, self.cols), dtype)

    @property
    def legal(self) -> Array:
        """n x cells of bool: whether each may be played. A finished game has none."""
        return self._legal.copy()

    def planes(self) -> Array:
        """Return n x 2 x rows x cols of bool: the mover's marks, then the other side's.

        >>> Boards(1, Position.parse("X--/---/---")).planes()[0, :, 0, 0].tolist()
        [False, True]
        """
        return (self._views > 0).reshape(-1, 2, self.rows, self.cols)

    def step(self, moves: AnyBoards, restart: bool = True) -> tuple[Array, Array]:
        """Play a cell on each board. Return 1 for each win, and which games are done.

        Those go back to the start. Without `restart` they stay, and ignore later moves.

        >>> Boards(2, Position.parse("XX-/OO-/---")).step([2, 8])
        (array([1., 0.], dtype=float32), array([ True, False]))
        """
        given, cells = one_each(moves, n := len(self._legal), by := "step was given")
        start, after = self._start if restart else None, (-self._views, self.legal)
        out = np.empty(n, np.float32), np.zeros(n, bool), np.empty(n, np.uint32)
        bad = kernels.simulation.step_boards(self._grid, start, *after, cells, out)
        if bad is not None:
            checked_cell(given.item(bad), self[bad], f"board {bad}, ", by)
        self._views, self._legal = after
        return out[:2]
