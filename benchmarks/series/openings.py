"""Varied positions to start games from."""

import math
from random import Random

from naughts import Position
from naughts._backend import kernels
from naughts._shared.limit import Limit
from naughts._shared.parameters import Margins

FEWEST_MOVES, MOST_MOVES = 2, 7
SPREAD = 3  # How far a move may be from the opening's middle, each way.
CANDIDATES, JUDGING_NODES = 8, 2_000


def random_opening(empty: Position, random: Random) -> Position:
    """A few moves at random, around a cell that may be well off the centre."""
    spans = []
    for length in (empty.rows, empty.cols):
        width = min(2 * SPREAD + 1, length)
        first = random.randint(0, length - width)
        spans.append(range(first, first + width))
    cells = [row * empty.cols + col for row in spans[0] for col in spans[1]]
    moves = min(random.randint(FEWEST_MOVES, MOST_MOVES), 2 * empty.k - 2)
    for cell in random.sample(cells, moves):
        empty = empty.play(cell)
    return empty


def even_opening(
    empty: Position, random: Random, weights: bytes, margins: Margins
) -> Position:
    """The most even of several. A game that is won from the start tells nothing."""

    def lead(position: Position) -> float:
        searcher = kernels.engine.Searcher(weights, margins, JUDGING_NODES)
        _, _, score = searcher.find_move(position, 0, Limit(nodes=JUDGING_NODES))
        return math.inf if score is None else abs(score)

    return min((random_opening(empty, random) for _ in range(CANDIDATES)), key=lead)
