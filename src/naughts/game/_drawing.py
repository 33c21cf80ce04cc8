"""Pictures of the grid."""

import shutil

from rich.text import Text

from naughts._grid import Grid
from naughts.game._terminal import has_unicode

COLOURS = {"X": "bold red", "O": "bold cyan"}
_LARGEST_BOXED = 9  # Beyond this, ruled lines make a grid too tall for a screen.
_UNICODE_BOX = "│─┌┬┐├┼┤└┴┘"
_ASCII_BOX = "|-+++++++++"


def draw(grid: Grid, highlight: int | None = None) -> Text:
    """The grid with its numbers, one cell in brackets, and any winning line starred."""
    winning = {cell for mark in "XO" for line in grid.lines(mark) for cell in line}
    width = shutil.get_terminal_size().columns
    boxed = max(grid.rows, grid.cols) <= _LARGEST_BOXED and 4 * grid.cols + 4 <= width
    blank = " " if boxed else "·" if has_unicode() else "."
    cells = [
        _cell(blank if mark == "-" else mark, cell == highlight, cell in winning)
        for cell, mark in enumerate(grid.marks)
    ]
    rows = [cells[row * grid.cols : (row + 1) * grid.cols] for row in range(grid.rows)]
    return Text("\n").join(_boxed(rows) if boxed else _in_parts(rows, width))


def _cell(symbol: str, highlighted: bool, winning: bool) -> Text:
    # Brackets and stars as well as styles, for terminals with no colour.
    left, right = "[]" if highlighted else "**" if winning else "  "
    style = COLOURS.get(symbol, "dim") + (" reverse" if winning else "")
    return Text(left + symbol + right, style)


def _column_numbers(columns: range, gap: str) -> Text:
    return Text("   " + "".join(f"{gap}{col + 1:>2} " for col in columns).rstrip())


def _boxed(rows: list[list[Text]]) -> list[Text]:
    bar, dash, *joints = list(_UNICODE_BOX if has_unicode() else _ASCII_BOX)
    columns = range(len(rows[0]))
    top, middle, bottom = (
        Text(f"   {left}{joint.join(dash * 3 for _ in columns)}{right}", "dim")
        for left, joint, right in (joints[:3], joints[3:6], joints[6:])
    )
    wall = Text.assemble((bar, "dim"))
    lines = [_column_numbers(columns, gap=" ")]
    for number, row in enumerate(rows, 1):
        lines.append(top if number == 1 else middle)
        lines.append(Text.assemble(f"{number:>2} ", wall, wall.join(row), wall))
    return [*lines, bottom]


def _in_parts(rows: list[list[Text]], width: int) -> list[Text]:
    """Without ruled lines; a grid that is still too wide goes in named parts."""
    cols, fit = len(rows[0]), max(1, width // 3 - 1)
    lines = [Text("The grid is too wide for this terminal.")] if cols > fit else []
    for first in range(0, cols, fit):
        last = min(first + fit, cols)
        if cols > fit:
            lines.append(Text(f"Columns {first + 1} to {last} of {cols}:"))
        lines.append(_column_numbers(range(first, last), gap=""))
        for number, row in enumerate(rows, 1):
            lines.append(Text.assemble(f"{number:>2} ", *row[first:last]))
    return lines
