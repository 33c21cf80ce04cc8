"""Every line that a side has, or can still make."""

from naughts._pure.core.position import Position
from naughts._pure.core.rays import runs_of


def find_lines(position: Position, mark: str, possible: bool) -> list[tuple[int, int]]:
    """Return (first cell, step) for every k of this mark in a row.

    With `possible`, open cells count as the mark's too.
    """
    runs = runs_of(position, mark + "-" * possible)
    return [(first, run.step) for run in runs for first in run[: 1 - position.k]]
