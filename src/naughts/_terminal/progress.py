"""A line on stderr, if that is a terminal, that shows long work going on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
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
_ShowDone = Callable[[float], None]


def spinner(activity: str) -> AbstractContextManager[object]:
    return _shown(None, SpinnerColumn("line"), activity, TimeElapsedColumn())


def progress_bar(activity: str, total: int) -> AbstractContextManager[_ShowDone]:
    """Gives a function to call with how much is done."""
    bar = f"{activity} |", BarColumn(20), "|"
    return _shown(total, *bar, TaskProgressColumn(), TimeRemainingColumn())


@contextmanager
def _shown(total: int | None, *columns: str | ProgressColumn) -> Iterator[_ShowDone]:
    """Draw from another thread, where Ctrl-C cannot catch Rich half way through."""

    def draw() -> None:
        if not finished.wait(_DELAY):
            with suppress(OSError), line:  # The terminal may have been closed.
                while not finished.wait(_REFRESH):
                    line.refresh()

    line = Progress(
        *columns,
        console=Screen(sys.stderr),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = line.add_task("", total=total)
    finished, thread = Event(), Thread(target=draw, daemon=True)
    try:
        if line.console.is_terminal:
            with suppress(RuntimeError):  # With no thread to spare, show nothing.
                thread.start()
        yield lambda done: line.update(task, completed=done)
    finally:
        finished.set()
        if thread.is_alive():
            thread.join()
