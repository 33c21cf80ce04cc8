"""The turns and reflections that leave a position as it is."""

from itertools import product

from naughts.position._grid import Grid


def symmetries(grid: Grid) -> list[list[int]]:
    """Each one as the list of the cells' images."""
    rows, cols, marks = range(grid.rows), range(grid.cols), grid.marks
    images = []
    for down, across in product((rows, rows[::-1]), (cols, cols[::-1])):
        images.append([row * grid.cols + col for row in down for col in across])
        if grid.rows == grid.cols:
            images.append([row * grid.cols + col for col in across for row in down])
    return [
        image
        for image in images[1:]  # The first changes nothing.
        if "".join(marks[cell] for cell in image) == marks
    ]


def first_alike(grid: Grid) -> dict[int, int]:
    """For each open cell, the lowest that is the same move but for symmetry."""
    images = symmetries(grid)
    return {
        cell: min([cell, *(image[cell] for image in images)])
        for cell in grid.open_slots()
    }
