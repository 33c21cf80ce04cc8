"""A grid that knows its result. naughts.Position adds what need not be fast."""

from typing import TYPE_CHECKING, SupportsIndex

from naughts._arguments import checked_move
from naughts._shared.symmetries import images_of, moved

if TYPE_CHECKING:
    from typing_extensions import Self


class Position:
    __slots__ = ("__weakref__", "_cols", "_k", "_marks", "_result", "_rows")

    def __init__(self, marks: str, rows: int, cols: int, k: int) -> None:
        self._marks, self._rows, self._cols, self._k = marks, rows, cols, k
        taken = (cell for cell, mark in enumerate(marks) if mark != "-")
        winners = {marks[cell] for cell in taken if _is_in_line(self, cell)}
        self._result = max(winners, default=_without_a_line(marks))  # X before O.

    @property
    def marks(self) -> str:
        return self._marks

    @property
    def rows(self) -> int:
        return self._rows

    @property
    def cols(self) -> int:
        return self._cols

    @property
    def k(self) -> int:
        return self._k

    @property
    def to_move(self) -> str:
        """'X' or 'O': whose turn it is, or would be if the game were not over."""
        return "O" if self._marks.count("X") > self._marks.count("O") else "X"

    def open_slots(self) -> list[int]:
        """Return the empty cells, ascending.

        >>> Position.parse("XOX/-O-/-X-").open_slots()
        [3, 5, 6, 8]
        """
        return [cell for cell, mark in enumerate(self._marks) if mark == "-"]

    def winner(self) -> str:
        """Return 'X' or 'O' for a win, 'D' for a draw, or '-' if play goes on.

        >>> Position.parse("XXX/OO-/---").winner()
        'X'
        """
        return self._result

    def play(self, cell: SupportsIndex) -> "Self":
        """Return the position after the side to move takes this cell.

        >>> print(Position.empty().play(4).play(0))
        O--/-X-/---
        """
        cell, mark = checked_move(self._marks, self._result, cell), self.to_move
        marks = self._marks[:cell] + mark + self._marks[cell + 1 :]
        after: Self = object.__new__(type(self))
        after._marks, after._k = marks, self._k
        after._rows, after._cols = self._rows, self._cols
        # There was no line before, so any line now goes through this cell.
        after._result = mark if _is_in_line(after, cell) else _without_a_line(marks)
        return after

    def canonical(self) -> "Self":
        """Return the one position that stands for all its rotations and reflections.

        >>> print(Position.parse("---/--O/--X").canonical())
        XO-/---/---
        """
        images = images_of(self._rows, self._cols)
        last: Self = object.__new__(type(self))
        last._marks = max(moved(self._marks, image) for image in images)
        last._rows, last._cols, last._k = self._rows, self._cols, self._k
        last._result = self._result
        return last

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return (self.marks, self.cols, self.k) == (other.marks, other.cols, other.k)

    def __hash__(self) -> int:
        return hash(self._marks)


def _without_a_line(marks: str) -> str:
    return "-" if "-" in marks else "D"


def _is_in_line(position: Position, cell: int) -> bool:
    marks, rows, cols, k = position.marks, position.rows, position.cols, position.k

    def run(down: int, across: int) -> int:
        """How many equal marks follow the cell's own in this direction."""
        row, col, length = cell // cols + down, cell % cols + across, 0
        while 0 <= row < rows and 0 <= col < cols:
            if marks[row * cols + col] != marks[cell]:
                break
            row, col, length = row + down, col + across, length + 1
        return length

    return any(
        run(-down, -across) + 1 + run(down, across) >= k
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
