"""The grid as lines of styled text, at the largest scale that there is room for."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from naughts._screen import palette
from naughts._screen.analysis import Analysis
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


def largest_scale(grid: Position, width: int, height: int) -> Scale:
    """Or the smallest, if even that must scroll."""
    for scale in _SCALES:
        across, down = scale.extent(grid.rows, grid.cols)
        if MARGIN + across <= width and 1 + down <= height:
            break
    return scale


@dataclass
class Picture:
    position: Position
    scale: Scale = _SCALES[-1]
    cursor: int = 0
    last_move: int | None = None
    winning: set[int] = field(default_factory=set)
    hint: int | None = None
    analysis: Analysis | None = None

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
            segments.append(Segment(text, _label_style(col == self.cursor_place[1])))
        return segments

    def row_number(self, y: int) -> Segment:
        row, line = divmod(y - self.scale.rule, self.scale.height + self.scale.rule)
        text = f"{row + 1:>2}" if line == (self.scale.height - 1) // 2 else ""
        return Segment(text.ljust(MARGIN), _label_style(row == self.cursor_place[0]))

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
        walls = [Segment("│", palette.RULE)] * (cols + 1)
        if row == cursor_row:
            walls[cursor_col] = walls[cursor_col + 1] = Segment("┃", palette.CURSOR)
        return _woven(walls, cells)

    def _rule(self, row: int) -> list[Segment]:
        """The line above a row, heavy where it is the cursor's frame."""
        rows, cols, width = self.position.rows, self.position.cols, self.scale.width
        left, inner, right = _JOINTS[(row > 0) + (row == rows)]
        joints = [Segment(c, palette.RULE) for c in left + inner * (cols - 1) + right]
        spans = [Segment("─" * width, palette.RULE)] * cols
        cursor_row, col = self.cursor_place
        if row - cursor_row in (0, 1):
            corners = _CURSOR_JOINTS[row - cursor_row]
            joints[col : col + 2] = (Segment(c, palette.CURSOR) for c in corners)
            spans[col] = Segment("━" * width, palette.CURSOR)
        return _woven(joints, spans)

    def _cell(self, cell: int, line: int) -> Segment:
        scale = self.scale
        is_last, is_winning = cell == self.last_move, cell in self.winning
        left, right = flanks(is_last, is_winning)
        texts, style = self._content(cell)
        if is_winning:
            style += palette.WINNING[self.position.marks[cell]]
        elif is_last:
            style += palette.LAST
        if cell == self.cursor and not scale.rule:  # There is no frame to draw.
            style = palette.CHOSEN
            left, right = (">", "<") if left == " " else (left, right)
        index = line - (scale.height - len(texts)) // 2
        text = texts[index] if 0 <= index < len(texts) else ""
        is_middle = line in ((scale.height - 1) // 2, scale.height // 2)
        if is_middle and len(text) <= scale.width - 2:
            text = f"{left}{text:^{scale.width - 2}}{right}"
        return Segment(f"{text:^{scale.width}}", style)

    def _content(self, cell: int) -> tuple[list[str], Style]:
        if (mark := self.position.marks[cell]) != "-":
            return self.scale.glyphs[mark], palette.MARKS[mark]
        if cell == self.hint:
            return ["?"], palette.CURSOR
        if not self.analysis:
            return ["" if self.scale.rule else "·"], palette.RULE
        chance, result = self.analysis.figures(cell)
        heat = self.analysis.heats.get(cell)
        style = palette.FAINT if heat is None else palette.HEATS[heat]
        if self.scale.height > 1:
            return [chance, result], style
        return [f"{result or chance.rstrip('%') or '·':>2}"], style


def _label_style(is_at_cursor: bool) -> Style:
    return palette.CURSOR if is_at_cursor else palette.FAINT


def _woven(outer: list[Segment], inner: list[Segment]) -> list[Segment]:
    pairs = zip(inner, outer[1:], strict=True)
    return [outer[0], *(segment for pair in pairs for segment in pair)]
