"""Pictures of the grid. Position.parse reads each of them back."""

from rich import box
from rich.text import Text

from naughts._terminal.console import Screen
from naughts.position import Position, winning_cells

COLOURS = {"X": "bold red", "O": "bold cyan"}
_LARGEST_BOXED = 9  # Beyond this, ruled lines make a grid too tall for a screen.


def draw(position: Position, highlight: int | None = None) -> Text:
    """The grid with its numbers, one cell in brackets, and any winning line starred."""
    screen, cols, winning = Screen(), position.cols, winning_cells(position)
    width, is_ascii = screen.width, screen.options.ascii_only
    boxed = max(position.rows, cols) <= _LARGEST_BOXED and 4 * cols + 4 <= width
    blank = " " if boxed else "." if is_ascii else "·"
    cells = [
        _cell(blank if mark == "-" else mark, cell == highlight, cell in winning)
        for cell, mark in enumerate(position.marks)
    ]
    rows = [cells[start : start + cols] for start in range(0, len(cells), cols)]
    frame = box.ASCII2 if is_ascii else box.SQUARE
    return Text("\n").join(_boxed(rows, frame) if boxed else _in_parts(rows, width))


def _cell(symbol: str, highlighted: bool, winning: bool) -> Text:
    # Brackets and stars as well as styles, for terminals with no colour.
    left, right = "[]" if highlighted else "**" if winning else "  "
    style = COLOURS.get(symbol, "dim") + (" reverse" if winning else "")
    return Text(left + symbol + right, style)


def _column_numbers(columns: range, gap: str) -> Text:
    return Text("   " + "".join(f"{gap}{col + 1:>2} " for col in columns).rstrip())


def _boxed(rows: list[list[Text]], frame: box.Box) -> list[Text]:
    widths = [3] * len(rows[0])
    top, middle, bottom = (
        Text(f"   {rule}", "dim")
        for rule in (
            frame.get_top(widths),
            frame.get_row(widths),
            frame.get_bottom(widths),
        )
    )
    wall = Text.assemble((frame.mid_vertical, "dim"))
    lines = [_column_numbers(range(len(widths)), gap=" ")]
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
