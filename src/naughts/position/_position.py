"""Position, and the ways to make and check one."""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, SupportsIndex, TypeVar

from naughts._numpy import Marks, np
from naughts._shared.marks import LETTERS
from naughts.position._grid import BasePosition, checked_shape
from naughts.position._lines import check_reachable
from naughts.position._picture import as_svg
from naughts.position.reading._lists import Written, read_rows
from naughts.position.reading._rows import rows_of

_P = TypeVar("_P", bound="Position")
_AS_INT8 = bytes.maketrans(b"XO-", b"\x01\xff\x00")


class Position(BasePosition):
    """A position that play can reach. X moves first, and k or more in a row win.

    A cell is `row * cols + col`, counted from 0, and `marks[cell]` is 'X', 'O' or
    '-'. Positions are immutable.

    >>> position = Position.empty().play(4)
    >>> position.marks, position.to_move
    ('----X----', 'O')
    """

    __slots__ = ()
    __module__ = "naughts.position"  # So that a pickle names nothing private.

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("make a Position with Position.empty() or Position.parse()")

    @classmethod
    def empty(
        cls: type[_P], rows: int = 3, cols: int | None = None, *, k: int = 3
    ) -> _P:
        """Return an empty grid, square unless `cols` is given.

        >>> print(Position.empty(3, 4))
        ----/----/----
        """
        rows, cols, k = checked_shape(rows, rows if cols is None else cols, k)
        return _made(cls, "-" * (rows * cols), rows, cols, k)

    @classmethod
    def parse(cls: type[_P], text: Written, *, k: int = 3) -> _P:
        """Read text such as "XO-/-X-/---", a drawing, a list or an array.

        Raises ValueError, with the cause, unless that is clearly one position.

        >>> print(Position.parse([[1, -1, 0], [0, 1, 0], [0, 0, 0]]))
        XO-/-X-/---
        """
        rows = read_rows(text)
        position = _made(cls, "".join(rows), *checked_shape(len(rows), len(rows[0]), k))
        check_reachable(position)
        return position

    def __str__(self) -> str:
        return "/".join(rows_of(self.marks, self.cols))

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r}, k={self.k})"

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        return as_svg(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Marks:
        """For numpy.asarray: rows x cols, where X is 1, O is -1 and open is 0."""
        if copy is False:
            raise ValueError("a Position cannot become an array without a copy")
        cells = np.frombuffer(as_int8(self), np.int8)
        return np.array(cells.reshape(self.rows, self.cols), dtype)

    def __reduce__(self) -> tuple[Callable[[str], "Position"], tuple[str]]:
        # Only public names and position text, so that a pickle outlives a release.
        return partial(type(self).parse, k=self.k), (str(self),)


def as_position(position: Position | None, name: str = "position") -> Position:
    """Check a `position` argument, whose default is the empty 3x3."""
    if type(position) is Position:
        return position
    if position is None:
        return Position.empty()
    if not isinstance(position, Position):
        raise TypeError(
            f"{name} must be a Position, not {type(position).__name__}; "
            "see Position.parse"
        )
    # The kernels know only the usual rules, whatever a subclass overrides.
    return with_marks(position, position.marks)


def given_position(position: Position) -> Position:
    """The same, where there is no default."""
    if position is None:
        raise TypeError("position must be a Position, not None; see Position.empty")
    return as_position(position)


def as_start(start: Position | None) -> Position:
    """The same, where games must have a move left to play."""
    if (start := as_position(start, "start")).winner() != "-":
        raise ValueError("start is a game that is over")
    return start


def with_marks(position: Position, marks: str) -> Position:
    """The same grid with other marks. Whether play could reach them is not asked."""
    rows, cols, k = checked_shape(position.rows, position.cols, position.k)
    if len(marks) != rows * cols:  # The compiled class would not notice.
        raise ValueError(f"{len(marks)} marks do not fill a {rows}x{cols} grid")
    return _made(Position, marks, rows, cols, k)


def emptied(position: Position) -> Position:
    return Position.empty(position.rows, position.cols, k=position.k)


def positions_along(start: Position, moves: Iterable[SupportsIndex]) -> list[Position]:
    """The start, and the position after each move. An error names its move.

    After the game's end, -1 is no move, as in `sample_games`.
    """
    positions = [start]
    for number, cell in enumerate(moves, 1):
        try:
            if positions[-1].winner() == "-" or operator.index(cell) != -1:
                positions.append(positions[-1].play(cell))
        except (TypeError, ValueError) as error:
            raise type(error)(f"move {number} cannot be played: {error}") from None
    return positions


def from_int8(grid: Position, board: Marks) -> Position:
    """A board that is known to be valid, on this grid."""
    marks = board.tobytes().translate(LETTERS).decode()
    return _made(Position, marks, grid.rows, grid.cols, grid.k)


def as_int8(position: Position) -> bytes:
    """Its cells as an array of boards has them."""
    return position.marks.encode().translate(_AS_INT8)


def other(mark: str) -> str:
    return "O" if mark == "X" else "X"


def _made(cls: type[_P], marks: str, rows: int, cols: int, k: int) -> _P:
    position = cls.__new__(cls)
    super(Position, position).__init__(marks, rows, cols, k)
    return position
