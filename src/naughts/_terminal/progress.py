"""A line on stderr, if that is a terminal, that shows long work going on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from rich.progress import (
    BarColumn,
    Progress,
    ProgressColumn,
    SpinnerColumn,
    TaskProgressColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)

from naughts._terminal.console import Screen

_DELAY = 0.3  # Seconds. Shorter work shows nothing.
_REFRESH = 0.1


@contextmanager
def spinner(activity: str) -> Iterator[None]:
    line = _line(SpinnerColumn("line"), activity, TimeElapsedColumn())
    line.add_task(activity, total=None)
    with _shown(line):
        yield


@contextmanager
def progress_bar(activity: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done."""
    bar = f"{activity} |", BarColumn(20), "|"
    line = _line(*bar, TaskProgressColumn(), TimeRemainingColumn())
    task = line.add_task(activity, total=total)
    with _shown(line):
        yield lambda done: line.update(task, completed=done)


def _line(*columns: str | ProgressColumn) -> Progress:
    return Progress(
        *columns,
        console=Screen(sys.stderr),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )


@contextmanager
def _shown(line: Progress) -> Iterator[None]:
    """Draw from another thread, where Ctrl-C cannot catch Rich half way through."""

    def draw() -> None:
        if not finished.wait(_DELAY):
            with suppress(OSError), line:  # The terminal may have been closed.
                while not finished.wait(_REFRESH):
                    line.refresh()

    finished, thread = Event(), Thread(target=draw, daemon=True)
    try:
        if line.console.is_terminal:
            with suppress(RuntimeError):  # With no thread to spare, show nothing.
                thread.start()
        yield
    finally:
        finished.set()
        if thread.is_alive():
            thread.join()
