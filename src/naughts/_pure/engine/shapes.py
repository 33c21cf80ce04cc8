"""What a mark would make along one ray, and what four such shapes are worth.

A window is k cells in a row with none of the other side's marks. A shape says how many
marks the fullest window through a cell would still lack, and in how many ways it could
get them. That serves every k, but the names are Gomoku's, where k is 5.
"""

from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from naughts._pure.engine.parameters import WEIGHTS

# Shapes. Those that follow each name are the same with more ways: FOUR + 1 is open.
DEAD, BLANK, ONE, TWO, THREE, FOUR, FIVE = 0, 1, 2, 4, 7, 10, 12
_BY_LACK = [(FIVE, 1), (FOUR, 2), (THREE, 3), (TWO, 3), (ONE, 2)]  # And the most ways.

# Kinds of cell, by what a mark there would do.
KINDS = range(6)
(
    WINS,
    FORKS,  # Makes two threats, which cannot both be blocked.
    THREATENS,  # Makes a cell where it would win.
    PRESSES,  # Threatens, and makes a three as well.
    PREPARES,  # Makes a three, or better.
    MATTERS,  # Makes any shape but a blank.
) = KINDS


class Rating(NamedTuple):
    """Of one open cell, for one side."""

    to_move: int  # Its part in the side's score, on the side's turn.
    waiting: int  # The same, on the other's turn.
    to_take: int  # How promising it is as the side's move.
    to_spoil: int  # How promising it is as the other's.
    kinds: frozenset[int]


@lru_cache(2**16)
def shape(marks: int, room: int, at: int, k: int) -> int:
    """The shape of a mark at this place on a ray.

    A bit of `marks` is set for each of the side's own, and a bit of `room` for each
    cell that is not the other side's.
    """
    starts = range(max(at - k + 1, 0), min(at, room.bit_length() - k) + 1)
    windows = ((1 << k) - 1 << start for start in starts)
    gaps = [window & ~(marks | 1 << at) for window in windows if not window & ~room]
    if not gaps:
        return DEAD
    lack = min(gap.bit_count() for gap in gaps)
    if lack >= len(_BY_LACK) or lack == k - 1 > 2:
        return BLANK
    # A window is another way if it lacks the same cells as the last, but for one.
    fullest = [gap for gap in gaps if gap.bit_count() == lack]
    ways = 1 + sum((a ^ b).bit_count() == 2 for a, b in pairwise(fullest))
    first, most_ways = _BY_LACK[lack]
    return first + min(ways, most_ways) - 1


@cache
def rate(shapes: tuple[int, ...]) -> Rating:
    """Rate a cell by its shapes in the four directions."""
    to_move, waiting, to_take, to_spoil = (
        sum(alone[s] for s in shapes)
        + sum(factor[s] * factor[t] for s, t in combinations(shapes, 2)) // 16
        for alone, factor in WEIGHTS
    )
    second, best = sorted(shapes)[2:]
    tests = {
        WINS: best == FIVE,
        FORKS: best > FOUR or second >= FOUR,
        THREATENS: best >= FOUR,
        PRESSES: best >= FOUR and second >= THREE,
        PREPARES: best >= THREE,
        MATTERS: best > BLANK,
    }
    kinds = frozenset(kind for kind in KINDS if tests[kind])
    return Rating(to_move, waiting, to_take, to_spoil, kinds)
