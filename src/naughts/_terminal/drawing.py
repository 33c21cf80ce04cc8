"""Pictures of the grid. Position.parse reads each of them back.

They are plain strings, since Rich takes a tenth of a second to lay out 4,096 cells.
"""

from collections.abc import Iterable
from functools import cache

from rich import box

from naughts._terminal.console import Screen
from naughts._terminal.wording import column_letters
from naughts.position import Position, winning_cells

COLOURS = {"X": "bold red", "O": "bold cyan"}
_LARGEST_BOXED = 9  # Beyond this, ruled lines make a grid too tall for a screen.


def show_grid(position: Position, highlight: int | None = None) -> None:
    """With its labels, one cell in brackets, and any winning line starred."""
    screen, cols, winning = Screen(), position.cols, winning_cells(position)
    width, is_ascii = screen.width, screen.options.ascii_only
    boxed = max(position.rows, cols) <= _LARGEST_BOXED and 4 * cols + 4 <= width
    blank = " " if boxed else "." if is_ascii else "·"

    @cache
    def drawn(mark: str, is_highlighted: bool, is_winning: bool) -> str:
        left, right = flanks(is_highlighted, is_winning)
        style = COLOURS.get(mark, "dim") + (" reverse" if is_winning else "")
        return screen.paint(left + mark.replace("-", blank) + right, style)

    cells = [
        drawn(m, c == highlight, c in winning) for c, m in enumerate(position.marks)
    ]
    if boxed:
        rows = [cells[start : start + cols] for start in range(0, len(cells), cols)]
        lines = [*_boxed(rows, screen), _labels(column_letters(position), width=4)]
    else:
        lines = in_parts([cells], position, 3, width)
    print("\n".join(lines))


def flanks(highlighted: bool, winning: bool) -> tuple[str, str]:
    """Brackets and stars go with the styles, for terminals with no colour."""
    return ("[", "]") if highlighted else ("*", "*") if winning else (" ", " ")


def _labels(names: Iterable[int | str], width: int) -> str:
    labels = (f"{name:>{width // 2 + 1}}".ljust(width) for name in names)
    return "   " + "".join(labels).rstrip()


def _boxed(rows: list[list[str]], screen: Screen) -> list[str]:
    frame = box.ASCII2 if screen.options.ascii_only else box.SQUARE
    widths = [3] * len(rows[0])
    top, middle, bottom = (
        screen.paint(f"   {rule(widths)}", "dim")
        for rule in (frame.get_top, frame.get_row, frame.get_bottom)
    )
    wall = screen.paint(frame.mid_vertical, "dim")
    lines = [_labels(range(1, len(widths) + 1), width=4)]
    for number, row in enumerate(rows, 1):
        lines.append(top if number == 1 else middle)
        lines.append(f"{number:>2} {wall}{wall.join(row)}{wall}")
    return [*lines, bottom]


def in_parts(
    layers: list[list[str]], grid: Position, cell_width: int, width: int
) -> list[str]:
    """A layer has one line of each cell. A grid that is too wide has named parts."""
    cols, letters = grid.cols, column_letters(grid)
    fit = max(1, (width - 3) // cell_width)
    lines = ["The grid is too wide for this terminal."] if cols > fit else []
    for first in range(0, cols, fit):
        last = min(first + fit, cols)
        if cols > fit:
            lines.append(f"Columns {first + 1} to {last} of {cols}:")
        lines.append(_labels(range(first + 1, last + 1), cell_width))
        for row in range(grid.rows):
            part = slice(row * cols + first, row * cols + last)
            top, *rest = ("".join(layer[part]) for layer in layers)
            lines += [f"{row + 1:>2} {top}", *(f"   {line}" for line in rest)]
        if letters:
            lines.append(_labels(letters[first:last], cell_width))
    return lines
