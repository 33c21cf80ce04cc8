"""What the commands share in showing their results."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import (
    Progress,
    ProgressColumn,
    SpinnerColumn,
    TextColumn,
    TimeElapsedColumn,
)

from naughts._backend import backend_info
from naughts.game._terminal import has_unicode, is_terminal, say
from naughts.position import Position

RESULTS = {"x_wins": "X wins", "o_wins": "O wins", "draws": "Draws"}


def backend_name() -> str:
    info = backend_info()
    return f"{info.name} backend ({info.simd or info.reason})"


def describe(position: Position) -> str:
    grid = f"{position.rows}x{position.cols}, {position.k} in a row"
    marks = position.rows * position.cols - len(position.open_slots())
    if not marks:
        return f"{grid}, from the empty grid"
    if position.winner() != "-":
        return f"{grid}, already over"
    return f"{grid}, {position.to_move} to play move {marks + 1}"


def bar(share: float, width: int) -> str:
    return (("█" if has_unicode() else "#") * round(share * width)).ljust(width)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Labels to the left and figures to the right; never cut to fit the terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *figures in rows:
        cells = map(str.rjust, figures, widths[1:])
        say("  ".join([label.ljust(widths[0]), *cells]).rstrip())


def print_json(position: Position, **results: object) -> None:
    shape = {"rows": position.rows, "cols": position.cols, "k": position.k}
    print(json.dumps({"position": str(position), **shape, **results}))


def live_line(*columns: ProgressColumn) -> Progress:
    """A line on stderr, if that is a terminal, which goes away afterwards."""
    console = Console(stderr=True, quiet=not is_terminal(sys.stderr))
    return Progress(*columns, console=console, transient=True, redirect_stdout=False)


@contextmanager
def stopping(line: Progress) -> Iterator[None]:
    """Unlike `with line`, this restores the terminal after Ctrl-C in start() too."""
    try:
        yield
    finally:
        if line.live.is_started:
            line.stop()


@contextmanager
def working(activity: str) -> Iterator[None]:
    line = live_line(SpinnerColumn("line"), TextColumn(activity), TimeElapsedColumn())
    line.add_task(activity, total=None)
    with stopping(line):
        line.start()
        yield
