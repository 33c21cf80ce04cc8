"""Pictures of the grid. Position.parse reads each of them back."""

from collections.abc import Iterable

from rich import box
from rich.text import Text

from naughts._terminal.console import Screen
from naughts._terminal.wording import column_letters
from naughts.position import Position, winning_cells

COLOURS = {"X": "bold red", "O": "bold cyan"}
_LARGEST_BOXED = 9  # Beyond this, ruled lines make a grid too tall for a screen.


def draw(position: Position, highlight: int | None = None) -> Text:
    """The grid with its labels, one cell in brackets, and any winning line starred."""
    screen, cols, winning = Screen(), position.cols, winning_cells(position)
    width, is_ascii = screen.width, screen.options.ascii_only
    boxed = max(position.rows, cols) <= _LARGEST_BOXED and 4 * cols + 4 <= width
    blank = " " if boxed else "." if is_ascii else "·"
    cells = [
        _cell(blank if mark == "-" else mark, cell == highlight, cell in winning)
        for cell, mark in enumerate(position.marks)
    ]
    letters = column_letters(position)
    if not boxed:
        return Text("\n").join(in_parts([[c] for c in cells], cols, width, letters))
    rows = [cells[start : start + cols] for start in range(0, len(cells), cols)]
    lines = _boxed(rows, box.ASCII2 if is_ascii else box.SQUARE)
    return Text("\n").join([*lines, _labels(letters, width=4)])


def flanks(highlighted: bool, winning: bool) -> tuple[str, str]:
    """Brackets and stars go with the styles, for terminals with no colour."""
    return ("[", "]") if highlighted else ("*", "*") if winning else (" ", " ")


def _cell(symbol: str, highlighted: bool, winning: bool) -> Text:
    left, right = flanks(highlighted, winning)
    style = COLOURS.get(symbol, "dim") + (" reverse" if winning else "")
    return Text(left + symbol + right, style)


def _labels(names: Iterable[int | str], width: int) -> Text:
    labels = (f"{name:>{width // 2 + 1}}".ljust(width) for name in names)
    return Text("   " + "".join(labels).rstrip())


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
    lines = [_labels(range(1, len(widths) + 1), width=4)]
    for number, row in enumerate(rows, 1):
        lines.append(top if number == 1 else middle)
        lines.append(Text.assemble(f"{number:>2} ", wall, wall.join(row), wall))
    return [*lines, bottom]


def in_parts(
    cells: list[list[Text]], cols: int, width: int, letters: str = ""
) -> list[Text]:
    """Lay out cells of some lines each, in named parts if the grid is too wide."""
    cell_width = len(cells[0][0])
    fit = max(1, (width - 3) // cell_width)
    lines = [Text("The grid is too wide for this terminal.")] if cols > fit else []
    for first in range(0, cols, fit):
        last = min(first + fit, cols)
        if cols > fit:
            lines.append(Text(f"Columns {first + 1} to {last} of {cols}:"))
        lines.append(_labels(range(first + 1, last + 1), cell_width))
        for number, start in enumerate(range(0, len(cells), cols), 1):
            top, *rest = zip(*cells[start + first : start + last], strict=True)
            lines.append(Text.assemble(f"{number:>2} ", *top))
            lines += [Text.assemble("   ", *line) for line in rest]
        if letters:
            lines.append(_labels(letters[first:last], cell_width))
    return lines
