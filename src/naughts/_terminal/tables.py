"""Tables and charts."""

from collections.abc import Iterable, Mapping, Sequence

from rich.console import JustifyMethod, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Column, Table

_BAR_WIDTH = 40


def table(rows: Iterable[Sequence[str]]) -> Table:
    """Each row is a label and two figures."""
    return _aligned(rows, "left", "right", "right")


def columns(rows: Sequence[Sequence[str]]) -> Table:
    """Rows of words, all of one length."""
    left: JustifyMethod = "left"
    return _aligned(rows, *[left] * len(rows[0]))


def chart(counts: Mapping[str, int]) -> Table:
    most = max(counts.values())
    rows = (
        # Unlike rich.bar.Bar, this bar has an ASCII form.
        (f"  {label}", f"{count:,}", ProgressBar(most, count, _BAR_WIDTH))
        for label, count in counts.items()
    )
    return _aligned(rows, "right", "right", "left")


def _aligned(rows: Iterable[Sequence[RenderableType]], *sides: JustifyMethod) -> Table:
    # On a narrow terminal a figure goes on to the next line, and is never cut.
    columns = (Column(justify=side, overflow="fold") for side in sides)
    grid = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        grid.add_row(*row)
    return grid
