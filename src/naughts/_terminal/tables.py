"""Tables and charts."""

from collections.abc import Container, Mapping, Sequence

from rich.console import RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table

_BAR_WIDTH = 40
_Row = Sequence[RenderableType]


def table(rows: Sequence[_Row], figures: Container[int] = ()) -> Table:
    """Rows of one length. The columns of `figures` are aligned on the right."""
    grid = Table.grid(padding=(0, 2))
    for i in range(len(rows[0])):
        # On a narrow terminal a figure goes on to the next line, and is never cut.
        grid.add_column(justify="right" if i in figures else "left", overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def chart(counts: Mapping[str, int]) -> Table:
    most = max(counts.values())
    rows = [
        # Unlike rich.bar.Bar, this bar has an ASCII form.
        (f"  {label}", f"{count:,}", ProgressBar(most, count, _BAR_WIDTH))
        for label, count in counts.items()
    ]
    return table(rows, figures=(0, 1))
