"""The lines of k marks on a grid, and what they say about how it came about."""

from bisect import bisect_left
from functools import partial

from naughts._backend import kernels
from naughts.position._grid import BasePosition


def possible_lines(grid: BasePosition, mark: str) -> list[range]:
    """The cells of each line that this mark has or can still make."""
    return _lines(grid, mark, possible=True)


def winning_cells(grid: BasePosition) -> set[int]:
    return {cell for mark in "XO" for line in _lines(grid, mark) for cell in line}


def check_reachable(grid: BasePosition) -> None:
    xs, os = grid.marks.count("X"), grid.marks.count("O")
    if xs - os not in (0, 1):
        raise ValueError(
            f"impossible counts of {xs} X and {os} O: "
            "X moves first, so has as many marks as O or one more"
        )
    if grid.winner() in "XO" and (cause := _fault_in_lines(grid)):
        # Lines that could be right for one k could be for every larger one.
        longer = range(grid.k + 1, max(grid.rows, grid.cols) + 1)
        first = bisect_left(longer, True, key=partial(_is_valid_with, grid))
        if valid := longer[first:]:
            cause += (
                f"; it is valid with k={valid[0]} or more, not k={grid.k}, "
                "so say how many in a row win (--k, in a command)"
            )
        raise ValueError(cause)


def _is_valid_with(grid: BasePosition, k: int) -> bool:
    return not _fault_in_lines(BasePosition(grid.marks, grid.rows, grid.cols, k))


def _fault_in_lines(grid: BasePosition) -> str | None:
    winners = {mark: lines for mark in "XO" if (lines := _lines(grid, mark))}
    if len(winners) == 2:
        return f"two winners: both X and O have {grid.k} in a row"
    for mark, lines in winners.items():
        if mark == grid.to_move:
            return f"play went on after a win: {mark} had already won"
        if not set(lines[0]).intersection(*lines):
            return f"play went on after a win: no one move makes all of {mark}'s lines"
    return None


def _lines(grid: BasePosition, mark: str, possible: bool = False) -> list[range]:
    found = kernels.core.find_lines(grid, mark, possible)
    return [range(first, first + grid.k * step, step) for first, step in found]
