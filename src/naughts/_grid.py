"""Marks on a grid, and who has a line. Whether play could reach them is not asked."""

from typing import NamedTuple

from naughts import _backend
from naughts._checks import integer_between

MIN_SIDE, MAX_SIDE = 3, 64


class Grid(NamedTuple):
    """Unpacks to the first four arguments of the kernels."""

    marks: str
    rows: int
    cols: int
    k: int

    @classmethod
    def empty(cls, rows: int, cols: int, k: int) -> "Grid":
        rows = integer_between(rows, "the number of rows", MIN_SIDE, MAX_SIDE)
        cols = integer_between(cols, "the number of columns", MIN_SIDE, MAX_SIDE)
        k = integer_between(k, f"k on a {rows}x{cols} grid", MIN_SIDE, max(rows, cols))
        return cls("-" * (rows * cols), rows, cols, k)

    @property
    def to_move(self) -> str:
        return "O" if self.marks.count("X") > self.marks.count("O") else "X"

    @property
    def waiting(self) -> str:
        return "X" if self.to_move == "O" else "O"

    def open_slots(self) -> list[int]:
        return [cell for cell, mark in enumerate(self.marks) if mark == "-"]

    def with_mark(self, cell: int, mark: str) -> "Grid":
        return self._replace(marks=self.marks[:cell] + mark + self.marks[cell + 1 :])

    def lines(self, mark: str) -> list[range]:
        """The cells of every k of this mark in a row."""
        found = _backend.lines.find_lines(*self, mark)
        return [range(first, first + self.k * step, step) for first, step in found]

    def possible_lines(self, mark: str) -> list[range]:
        """The lines that this mark has or can still make."""
        return self._replace(marks=self.marks.replace("-", mark)).lines(mark)

    def winner(self) -> str:
        for mark in "XO":
            if self.lines(mark):
                return mark
        return "-" if "-" in self.marks else "D"

    def __str__(self) -> str:
        starts = range(0, len(self.marks), self.cols)
        return "/".join(self.marks[start : start + self.cols] for start in starts)
