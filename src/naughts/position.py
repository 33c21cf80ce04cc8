"""The rules of the game, on any grid."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from naughts._checks import integer_between
from naughts._grid import Grid
from naughts._notation import read_grid

__all__ = ["Position"]


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """A position that play can reach. X moves first, and k or more in a row win.

    A cell is `row * cols + col`, counted from 0. Positions are immutable.
    """

    _grid: Grid

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("make a Position with Position.empty() or Position.parse()")

    @classmethod
    def empty(cls, rows: int = 3, cols: int | None = None, *, k: int = 3) -> "Position":
        """Return an empty grid, square unless `cols` is given."""
        return cls._of(Grid.empty(rows, rows if cols is None else cols, k))

    @classmethod
    def parse(cls, text: str, *, k: int = 3) -> "Position":
        """Read text such as "XO-/-X-/---", or raise ValueError with the cause."""
        grid = read_grid(text, k)
        _check_reachable(grid)
        return cls._of(grid)

    @classmethod
    def _of(cls, grid: Grid) -> "Position":
        position = object.__new__(cls)
        object.__setattr__(position, "_grid", grid)
        return position

    @property
    def rows(self) -> int:
        return self._grid.rows

    @property
    def cols(self) -> int:
        return self._grid.cols

    @property
    def k(self) -> int:
        """How many marks in a row win."""
        return self._grid.k

    @property
    def to_move(self) -> str:
        """'X' or 'O': whose turn it is, or would be if the game were not over."""
        return self._grid.to_move

    def open_slots(self) -> list[int]:
        """Return the empty cells, ascending."""
        return self._grid.open_slots()

    def winner(self) -> str:
        """Return 'X' or 'O' for a win, 'D' for a draw, or '-' if play goes on."""
        return self._grid.winner()

    def play(self, cell: int) -> "Position":
        """Return the position after the side to move takes this cell."""
        marks = self._grid.marks
        cell = integer_between(cell, "a cell on this grid", 0, len(marks) - 1)
        if self.winner() != "-":
            raise ValueError("the game is over")
        if marks[cell] != "-":
            raise ValueError(f"cell {cell} is already taken by {marks[cell]}")
        return self._of(self._grid.with_mark(cell, self.to_move))

    def __str__(self) -> str:
        return str(self._grid)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r}, k={self.k})"

    def __reduce__(self) -> tuple[Callable[[str], "Position"], tuple[str]]:
        # Only public names and position text, so that a pickle outlives a release.
        return partial(type(self).parse, k=self.k), (str(self),)


def grid_of(position: Position | None) -> Grid:
    """The grid of a `position` argument, whose default is the empty 3x3."""
    if position is None:
        position = Position.empty()
    if not isinstance(position, Position):
        raise TypeError(
            f"position must be a Position, not {type(position).__name__}; "
            "see Position.parse"
        )
    return position._grid


def _check_reachable(grid: Grid) -> None:
    xs, os = grid.marks.count("X"), grid.marks.count("O")
    if xs - os not in (0, 1):
        raise ValueError(
            f"impossible counts of {xs} X and {os} O: "
            "X moves first, so has as many marks as O or one more"
        )
    winners = {mark: lines for mark in "XO" if (lines := grid.lines(mark))}
    if len(winners) == 2:
        raise ValueError(f"two winners: both X and O have {grid.k} in a row")
    for mark, lines in winners.items():
        if mark == grid.to_move:
            raise ValueError(f"play went on after a win: {mark} had already won")
        if not set(lines[0]).intersection(*lines):
            raise ValueError(
                f"play went on after a win: no one move makes all of {mark}'s lines"
            )
