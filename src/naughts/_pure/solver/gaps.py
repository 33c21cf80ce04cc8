"""What the solver can tell from a side's gaps alone, with no search.

A line's gap is the cells that its player still needs, as an integer with a bit for
each cell. A gap weighs 2 ** -cells.
"""

from collections.abc import Iterator
from itertools import combinations

EVERY_CELL = 2**64 - 1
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
    forks, stops = 0, EVERY_CELL
    latest: dict[int, int] = {}  # For each cell, a gap of two that holds it.
    for gap in gaps:
        if gap.bit_count() == 2:
            for cell in cells_of(gap):
                if latest.get(cell, gap) != gap:
                    forks |= 1 << cell
                    stops &= gap | latest[cell]
                latest[cell] = gap
    return forks, stops


def can_be_held(gaps: list[int]) -> bool:
    """Look for a quick proof that an attacker with these gaps, to move, cannot win.

    By Erdős and Selfridge, the defender holds gaps that weigh under a half in all.
    The defender can also pair two cells, and answer each with the other. That stops
    every line with both; a line with just one must be assumed to get it.
    """
    while sum(map(weight, gaps)) >= HALF:
        heaviest = max(gaps, key=weight)
        if heaviest.bit_count() == 1:
            return False
        pair = _cheapest_pair(gaps, heaviest)
        gaps = [gap & ~pair for gap in gaps if gap & pair != pair]
    return True


def _cheapest_pair(gaps: list[int], cells: int) -> int:
    """The two of these cells whose pairing stops most lines, and helps fewest."""
    crossing = [(gap, weight(gap)) for gap in gaps if gap & cells]

    def cost(pair: int) -> int:
        touched = ((gap & pair, w) for gap, w in crossing if gap & pair)
        return sum(-2 * w if shared == pair else w for shared, w in touched)

    return min((1 << x | 1 << y for x, y in combinations(cells_of(cells), 2)), key=cost)
