"""The grid as lines of styled text, at the largest scale that there is room for."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from naughts._screen.palette import PALETTES, Palette
from naughts._terminal.drawing import flanks
from naughts._terminal.wording import column_letters
from naughts.position import Position

MARGIN = 3  # Columns, for the row numbers.

_LETTERS = {"X": ["X"], "O": ["O"]}
_SMALL = {"X": ["▝▚▞▘", "▗▞▚▖"], "O": ["▗▀▀▖", "▝▄▄▘"]}
_LARGE = {"X": ["▀▄  ▄▀", "  ██  ", "▄▀  ▀▄"], "O": ["▄▀▀▀▀▄", "█    █", "▀▄▄▄▄▀"]}
_JOINTS = ("╭", "┬", "╮"), ("├", "┼", "┤"), ("╰", "┴", "╯")
_CURSOR_JOINTS = "┏┓", "┗┛"


class Scale(NamedTuple):
    width: int  # Of a cell.
    height: int
    rule: int  # The thickness of the lines between cells: 1 or 0.
    glyphs: dict[str, list[str]]

    def corner(self, row: int, col: int) -> tuple[int, int]:
        """Where a cell begins, with the rules above it and to its left."""
        return col * (self.width + self.rule), row * (self.height + self.rule)

    def extent(self, rows: int, cols: int) -> tuple[int, int]:
        x, y = self.corner(rows, cols)
        return x + self.rule, y + self.rule

    def place(self, x: int, y: int) -> tuple[int, int] | None:
        """The row and column at a point, unless it is on a rule."""
        col, across = divmod(x - self.rule, self.width + self.rule)
        row, down = divmod(y - self.rule, self.height + self.rule)
        return (row, col) if across < self.width and down < self.height else None


_SCALES = [
    Scale(12, 5, 1, _LARGE),
    Scale(8, 3, 1, _LARGE),
    Scale(6, 2, 1, _SMALL),
    Scale(3, 1, 1, _LETTERS),
    Scale(3, 1, 0, _LETTERS),
]


def least_width(grid: Position) -> int:
    return MARGIN + _SCALES[-1].extent(grid.rows, grid.cols)[0]


def largest_scale(grid: Position, width: int, height: int) -> Scale:
    """Or the smallest, if even that must scroll."""
    for scale in _SCALES:
        across, down = scale.extent(grid.rows, grid.cols)
        if MARGIN + across <= width and 1 + down <= height:
            break
    return scale


class Note(NamedTuple):
    """What to show in a cell, in place of any mark."""

    brief: str  # For a cell of one line.
    lines: list[str]
    shade: str | None = None


@dataclass
class Picture:
    position: Position
    scale: Scale = _SCALES[-1]
    cursor: int = 0
    last_move: int | None = None
    winning: set[int] = field(default_factory=set)
    notes: dict[int, Note] = field(default_factory=dict)
    palette: Palette = PALETTES["dark"]

    @property
    def cursor_place(self) -> tuple[int, int]:
        return divmod(self.cursor, self.position.cols)

    def heading(self, first: int, width: int) -> list[Segment]:
        """Columns that are partly out of view have no label: half of 23 would be 3."""
        letters, scale, segments = column_letters(self.position), self.scale, []
        for col in range(self.position.cols):
            name = letters[col] if letters else str(col + 1)
            if not first <= scale.corner(0, col)[0] <= first + width - scale.width:
                name = ""
            text = " " * scale.rule + f"{name:^{scale.width}}"
            segments.append(self._label(text, col == self.cursor_place[1]))
        return segments

    def row_number(self, y: int) -> Segment:
        row, line = divmod(y - self.scale.rule, self.scale.height + self.scale.rule)
        text = f"{row + 1:>2}" if line == (self.scale.height - 1) // 2 else ""
        return self._label(text.ljust(MARGIN), row == self.cursor_place[0])

    def line(self, y: int) -> list[Segment]:
        row, line = divmod(y, self.scale.height + self.scale.rule)
        if line < self.scale.rule:
            return self._rule(row)
        cols = self.position.cols
        cells = [
            self._cell(row * cols + col, line - self.scale.rule) for col in range(cols)
        ]
        if not self.scale.rule:
            return cells
        cursor_row, cursor_col = self.cursor_place
        walls = [Segment("│", self.palette.rule)] * (cols + 1)
        if row == cursor_row:
            heavy = Segment("┃", self.palette.cursor)
            walls[cursor_col] = walls[cursor_col + 1] = heavy
        return _woven(walls, cells)

    def _rule(self, row: int) -> list[Segment]:
        """The line above a row, heavy where it is the cursor's frame."""
        rows, cols, width = self.position.rows, self.position.cols, self.scale.width
        left, inner, right = _JOINTS[(row > 0) + (row == rows)]
        characters = left + inner * (cols - 1) + right
        joints = [Segment(character, self.palette.rule) for character in characters]
        spans = [Segment("─" * width, self.palette.rule)] * cols
        cursor_row, col = self.cursor_place
        if row - cursor_row in (0, 1):
            corners = _CURSOR_JOINTS[row - cursor_row]
            joints[col : col + 2] = (Segment(c, self.palette.cursor) for c in corners)
            spans[col] = Segment("━" * width, self.palette.cursor)
        return _woven(joints, spans)

    def _cell(self, cell: int, line: int) -> Segment:
        scale = self.scale
        is_last, is_winning = cell == self.last_move, cell in self.winning
        left, right = flanks(is_last, is_winning)
        texts, style = self._content(cell)
        if is_winning:
            style += self.palette.winning[self.position.marks[cell]]
        elif is_last:
            style += self.palette.last
        if cell == self.cursor and not scale.rule:  # There is no frame to draw.
            style = self.palette.chosen
            left, right = (">", "<") if left == " " else (left, right)
        index = line - (scale.height - len(texts)) // 2
        text = texts[index] if 0 <= index < len(texts) else ""
        is_middle = line in ((scale.height - 1) // 2, scale.height // 2)
        if is_middle and len(text) <= scale.width - 2:
            text = f"{left}{text:^{scale.width - 2}}{right}"
        elif scale.height == 1 and len(text) < scale.width:
            text = left + text
        return Segment(f"{text:^{scale.width}}", style)

    def _content(self, cell: int) -> tuple[list[str], Style]:
        if (mark := self.position.marks[cell]) != "-" and cell not in self.notes:
            return self.scale.glyphs[mark], self.palette.marks[mark]
        if not (note := self.notes.get(cell)):
            return ["" if self.scale.rule else "·"], self.palette.rule
        style = self.palette.shades[note.shade] if note.shade else self.palette.cursor
        fits = max(map(len, note.lines)) <= self.scale.width
        lines = note.lines if fits else [note.lines[0], ""]
        return lines if self.scale.height > 1 else [note.brief], style

    def _label(self, text: str, at_cursor: bool) -> Segment:
        return Segment(text, self.palette.cursor if at_cursor else self.palette.faint)


def _woven(outer: list[Segment], inner: list[Segment]) -> list[Segment]:
    pairs = zip(inner, outer[1:], strict=True)
    return [outer[0], *(segment for pair in pairs for segment in pair)]
