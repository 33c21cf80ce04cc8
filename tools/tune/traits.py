"""What the fit needs to know of each pattern."""

from collections import defaultdict
from itertools import count, product

import numpy as np
from scipy import sparse

from naughts._pure.engine.shapes import (
    BLANK,
    DEAD,
    GOMOKU,
    PATTERNS,
    PROMISES,
    SHAPES,
    kinds_of,
    pattern_of_shapes,
    sight,
)


def _traits_and_opposites() -> tuple[sparse.csr_array, np.ndarray]:
    """What each pattern has in common with others, and how the other side sees it.

    A pattern's row is fitted as a sum of rows, one for each of its traits, so that a
    rare pattern starts from what like patterns have taught.
    """
    traits, opposites = {0: ["0"]}, np.zeros(PATTERNS, int)
    for k, mine, theirs in product((GOMOKU - 1, GOMOKU + 1), *[range(SHAPES)] * 2):
        if max(mine, theirs) > BLANK:
            pattern = pattern_of_shapes(mine, theirs, k)
            opposites[pattern] = pattern_of_shapes(theirs, mine, k)
            traits[pattern] = mine, SHAPES + theirs, (mine, theirs), str(pattern)
    reach = GOMOKU - 1
    arms = ["".join(arm) for n in range(GOMOKU) for arm in product("XO-", repeat=n)]
    for left, right in product(arms, repeat=2):
        ray = left[::-1].rjust(reach) + "-" + right.ljust(reach)
        rooms = [sum((m in "-" + s) << at for at, m in enumerate(ray)) for s in "XO"]
        mine, pattern = sight(*rooms, reach, GOMOKU)
        theirs, opposites[pattern] = sight(*rooms[::-1], reach, GOMOKU)
        near = frozenset((left[:2], right[:2]))
        if pattern:
            traits[pattern] = mine, SHAPES + theirs, (mine, theirs), near, str(pattern)
    numbers = defaultdict(count(2 * SHAPES).__next__, {n: n for n in range(2 * SHAPES)})
    pairs = [(row, numbers[trait]) for row in traits for trait in (*traits[row], "any")]
    entries = np.ones(len(pairs), np.float32), tuple(zip(*pairs, strict=True))
    return sparse.csr_array(entries, (PATTERNS, len(numbers))), opposites


TRAITS, OPPOSITES = _traits_and_opposites()
_PROMISING_SHAPES = [PROMISES in kinds_of(s, DEAD, DEAD, DEAD) for s in range(SHAPES)]
# Whether a cell with the pattern promises, for either side.
PROMISING = TRAITS[:, : 2 * SHAPES] @ np.tile(_PROMISING_SHAPES, 2) > 0
