"""What the solver can tell from a side's gaps alone, with no search.

A line's gap is the cells that its player still needs, as an integer with a bit for
each cell. A gap weighs 2 ** -cells.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import or_

# Weights are scaled by 2 ** this, so that even the longest line, of 21, weighs 64.
_SCALE = 27
HALF = 1 << _SCALE - 1


def weight(gap: int) -> int:
    return 1 << _SCALE - gap.bit_count()


def cells_of(cells: int) -> Iterator[int]:
    while cells:
        yield (cells & -cells).bit_length() - 1
        cells &= cells - 1


def find_forks(gaps: list[int]) -> tuple[int, int]:
    """The cells that make two threats at once, and those that might stop them all."""
    forks, stops = 0, 2**64 - 1  # No cell, and every cell.
    latest: dict[int, int] = {}  # For each cell, a gap of two that holds it.
    for gap in gaps:
        if gap.bit_count() == 2:
            for cell in cells_of(gap):
                if latest.get(cell, gap) != gap:
                    forks |= 1 << cell
                    stops &= gap | latest[cell]
                latest[cell] = gap
    return forks, stops


def fork_threats(gaps: list[int]) -> int:
    """The cells that make a fork possible. Gaps on one ray must be listed together."""
    threes = (gap for gap in gaps if gap.bit_count() == 3)
    overlaps = (first & second for first, second in pairwise(threes))
    return reduce(or_, (cells for cells in overlaps if cells.bit_count() > 1), 0)
