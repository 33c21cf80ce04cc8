"""Games between strategies, games written down, and boards judged, on one thread."""

from collections.abc import Iterator
from functools import partial
from random import choice
from typing import Any

import numpy as np

from benchmarks.measure import Job, Row, calls, duration, race
from benchmarks.peers import numba_tuned, numpy_lines, open_spiel
from benchmarks.simulation import TUNED, check_counts, loop_from
from naughts import Position, sample_games, simulate, winners

CLASSIC = Position.empty()
MOST_SAMPLED = 10**6


def samples_from(position: Position) -> Job:
    def sample(games: int) -> None:
        for first in range(0, games, MOST_SAMPLED):
            some = min(games - first, MOST_SAMPLED)
            sample_games(some, position, seed=first, threads=1)

    return sample


def race_winners() -> Row:
    boards = np.random.default_rng(1).integers(-1, 2, (10**6, 3, 3), np.int8)
    assert np.array_equal(numpy_lines.winners(boards), winners(boards))
    ours = calls(partial(winners, boards, threads=1))
    theirs = calls(numpy_lines.winners, boards)
    job = "`winners`, a million 3×3 boards"
    return race(job, ours, "NumPy sums", theirs, figure=duration)


def race_functions() -> Row:
    def on_position(position: Position) -> int:
        return choice(position.open_slots())

    def on_state(state: Any) -> int:
        return choice(state.legal_actions())

    ours = partial(simulate, x=on_position, o=on_position)
    theirs = open_spiel.games_between(CLASSIC, on_state, on_state)
    check_counts(theirs, ours, games=50_000)
    return race("`simulate`, two functions, 3×3", ours, "OpenSpiel", theirs)


def run() -> Iterator[Row]:
    # The Numba loops play at random and record nothing, so they do less than we do.
    for name, position in ("3×3", CLASSIC), ("15×15 k=5", Position.empty(15, k=5)):
        ours = partial(simulate, position=position, x="medium", o="medium", threads=1)
        job = f"`simulate`, `medium`, {name}"
        yield race(job, ours, TUNED, loop_from(numba_tuned, position))
    for name, position in ("3×3", CLASSIC), ("9×9 k=5", Position.empty(9, k=5)):
        job, ours = f"`sample_games`, {name}", samples_from(position)
        yield race(job, ours, TUNED, loop_from(numba_tuned, position))
    yield race_winners()
    yield race_functions()
