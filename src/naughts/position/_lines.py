"""The lines of k marks on a grid, and what they say about how it came about."""

from typing import TypeAlias

from naughts._backend import kernels

Grid: TypeAlias = kernels.position.Position  # What the public Position is built on.


def possible_lines(grid: Grid, mark: str) -> list[range]:
    """The cells of each line that this mark has or can still make."""
    return _lines(grid, mark, possible=True)


def winning_cells(grid: Grid) -> set[int]:
    return {cell for mark in "XO" for line in _lines(grid, mark) for cell in line}


def check_reachable(grid: Grid) -> None:
    xs, os = grid.marks.count("X"), grid.marks.count("O")
    if xs - os not in (0, 1):
        raise ValueError(
            f"impossible counts of {xs} X and {os} O: "
            "X moves first, so has as many marks as O or one more"
        )
    winners = {mark: lines for mark in "XO" if (lines := _lines(grid, mark))}
    if len(winners) == 2:
        raise ValueError(f"two winners: both X and O have {grid.k} in a row")
    for mark, lines in winners.items():
        if mark == grid.to_move:
            raise ValueError(f"play went on after a win: {mark} had already won")
        if not set(lines[0]).intersection(*lines):
            raise ValueError(
                f"play went on after a win: no one move makes all of {mark}'s lines"
            )


def _lines(grid: Grid, mark: str, possible: bool = False) -> list[range]:
    found = kernels.lines.find_lines(grid, mark, possible)
    return [range(first, first + grid.k * step, step) for first, step in found]
