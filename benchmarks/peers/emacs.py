"""The Gomoku player that comes with GNU Emacs. It scores cells, and does not search."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from naughts import Position

_LOOP = Path(__file__).with_suffix(".el")


@contextmanager
def player() -> Iterator[Callable[[Position], int]]:
    """Gives a strategy for square grids with k=5."""
    command, pipe = ["emacs", "-Q", "--batch", "--load", _LOOP], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as emacs:

        def choose(position: Position) -> int:
            marks = position.marks.replace(position.to_move, "E")
            print(position.rows, marks, file=emacs.stdin, flush=True)
            row, col = map(int, emacs.stdout.readline().split())
            if not row:  # It has no preference once no line is possible.
                return position.open_slots()[0]
            return (row - 1) * position.cols + col - 1

        yield choose
