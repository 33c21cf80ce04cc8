"""The moves that are alike, since a rotation or reflection leaves the position be."""

from naughts._shared.symmetries import symmetries_of
from naughts.position._grid import BasePosition


def first_alike(grid: BasePosition) -> dict[int, int]:
    """For each open cell, the lowest that is the same move but for symmetry."""
    images = symmetries_of(grid.marks, grid.rows, grid.cols)
    return {
        cell: min([cell, *(image[cell] for image in images)])
        for cell in grid.open_slots()
    }
