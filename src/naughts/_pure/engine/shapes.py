"""What a mark would make along one ray, and what kind of cell four such shapes make.

A window is k cells in a row with none of the other side's marks. A shape says how many
marks the fullest window through a cell would still lack, and in how many ways it could
get them. That serves every k, but the names are Gomoku's, where k is 5.

A ray is given as each side's room: a word with a bit set for each cell that is open or
the side's own.
"""

from functools import cache, lru_cache
from itertools import pairwise

# Shapes. Those that follow each name are the same with more ways: FOUR + 1 is open.
DEAD, BLANK, ONE, TWO, THREE, FOUR, FIVE = 0, 1, 2, 4, 7, 10, 12
_BY_LACK = [(FIVE, 1), (FOUR, 2), (THREE, 3), (TWO, 3), (ONE, 2)]  # And the most ways.
SHAPES = 13

# Patterns, which are what the network sees of a ray: for Gomoku, the very marks on its
# two arms, the cells within reach each way; for a lower k or a higher, the two shapes.
GOMOKU = 5
ARMS = sum(3**length for length in range(GOMOKU))
PATTERNS = 2 * SHAPES**2 + ARMS * (ARMS + 1) // 2

# Kinds of cell, by what a mark there would do.
KINDS = range(7)
(
    WINS,
    FORKS,  # Makes two threats, which cannot both be blocked.
    THREATENS,  # Makes a cell where it would win.
    PRESSES,  # Threatens, and makes a three as well.
    PREPARES,  # Makes a three, or better.
    PROMISES,  # Makes a two that is open in every way, or better.
    MATTERS,  # Makes any shape but a blank.
) = KINDS


@lru_cache(2**16)
def sight(room: int, other_room: int, at: int, k: int) -> tuple[int, int]:
    """A side's shape and pattern, at an open place on a ray."""
    mine, theirs = shape(room, other_room, at, k), shape(other_room, room, at, k)
    if max(mine, theirs) <= BLANK:
        return mine, 0
    if k != GOMOKU:
        return mine, pattern_of_shapes(mine, theirs, k)
    less, more = sorted(_arm(room, other_room, at, step) for step in (1, -1))
    return mine, 2 * SHAPES**2 + more * (more + 1) // 2 + less


def pattern_of_shapes(mine: int, theirs: int, k: int) -> int:
    return SHAPES * (SHAPES * (k > GOMOKU) + mine) + theirs


def shape(room: int, other_room: int, at: int, k: int) -> int:
    marks = room & ~other_room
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


def _arm(room: int, other_room: int, at: int, step: int) -> int:
    """The cells as digits: 1 is the other's, 2 the side's own, and 3 open."""
    number = 0
    for place in range(at + step, at + GOMOKU * step, step):
        if place < 0 or not (room | other_room) >> place & 1:
            break
        number = 3 * number + 2 * (room >> place & 1) + (other_room >> place & 1)
    return number


@cache
def kinds_of(*shapes: int) -> frozenset[int]:
    """Of a cell with these shapes in the four directions."""
    second, best = sorted(shapes)[2:]
    tests = {
        WINS: best == FIVE,
        FORKS: best > FOUR or second >= FOUR,
        THREATENS: best >= FOUR,
        PRESSES: best >= FOUR and second >= THREE,
        PREPARES: best >= THREE,
        PROMISES: best >= THREE - 1,
        MATTERS: best > BLANK,
    }
    return frozenset(kind for kind in KINDS if tests[kind])
