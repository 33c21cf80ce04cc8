"""A position as its windows: the runs of k cells that a side could still fill."""

from naughts._pure.core.lines import find_lines
from naughts._pure.core.position import Position
from naughts._pure.core.rays import runs_of


def sides_of(position: Position) -> str:
    """The two marks, with the side to move first."""
    return "XO" if position.to_move == "X" else "OX"


def windows_of(position: Position, mark: str) -> list[list[int]]:
    """The open cells of each of the mark's windows."""
    marks, k = position.marks, position.k
    return [
        [cell for cell in range(first, first + k * step, step) if marks[cell] == "-"]
        for first, step in find_lines(position, mark, possible=True)
    ]


def spans_of(position: Position, mark: str) -> list[range]:
    """The same in spans: up to k windows, each one step on from the last."""
    k = position.k
    return [
        run[first : first + 2 * k - 1]
        for run in runs_of(position, f"{mark}-")
        for first in range(0, len(run) - k + 1, k)
    ]
