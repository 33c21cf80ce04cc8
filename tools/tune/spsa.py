"""Tunes the margins by SPSA: nudge all at random, both ways, and follow the winner."""

from concurrent.futures import Executor
from random import Random
from typing import get_type_hints

import numpy as np

from benchmarks.series.openings import even_opening
from naughts import Position
from naughts._backend import kernels
from naughts._shared.limit import Limit
from naughts._shared.parameters import Margins

NODES, MAX_MOVES = 6_000, 100
PAIRS_A_STEP = 8
NUDGE = 0.2  # Of each range.
FIRST_RATE, LAST_RATE = 0.025, 0.005  # Of a nudge, for each game of lead.

_HINTS = get_type_hints(Margins, include_extras=True).values()
LEAST, MOST = np.array([hint.__metadata__ for hint in _HINTS]).T


def margins_at(places: np.ndarray | float) -> Margins:
    """A place runs from 0 to 1 through a margin's range."""
    return Margins(*map(round, LEAST + (MOST - LEAST) * np.clip(places, 0, 1)))


def tuned(
    margins: Margins, weights: bytes, pairs: int, random: Random, pool: Executor
) -> Margins:
    places = (margins - LEAST) / (MOST - LEAST)

    def trial(seed: int) -> np.ndarray:
        random = Random(seed)
        nudges = np.array(random.choices((-NUDGE, NUDGE), k=len(places)))
        opening = even_opening(Position.empty(15, k=5), random, weights, margins)
        sides = [(weights, margins_at(places + way * nudges)) for way in (1, -1)]
        return nudges * (lead(opening, sides, seed) - lead(opening, sides[::-1], seed))

    for rate in np.geomspace(FIRST_RATE, LAST_RATE, pairs // PAIRS_A_STEP):
        seeds = [random.getrandbits(64) for _ in range(PAIRS_A_STEP)]
        places = (places + rate * sum(pool.map(trial, seeds))).clip(0, 1)
    return margins_at(places)


def lead(position: Position, sides: list[tuple[bytes, Margins]], key: int) -> int:
    """1 if the side that moves first wins, -1 if it loses, or 0."""
    searchers = [kernels.engine.Searcher(*side, 8 * NODES) for side in sides]
    for turn in range(MAX_MOVES):
        move, length, _ = searchers[turn % 2].find_move(
            position, key, Limit(nodes=NODES)
        )
        if length:
            return (-1) ** (turn + length + 1)
        if move is None or (position := position.play(move)).winner() != "-":
            break
    return 0
