"""Games between strategies, games written down, and boards judged, on one thread."""

import random
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Job, Row, calls, duration, on_one_core, race
from benchmarks.peers import numpy_lines, open_spiel
from benchmarks.simulation import check_counts, loops_on, race_on_every_path
from naughts import Position, sample_games, simulate, winners

CLASSIC = Position.empty()
MOST_SAMPLED = 10**6


def samples_from(position: Position) -> Job:
    def sample(games: int) -> None:
        for first in range(0, games, MOST_SAMPLED):
            sample_games(min(games - first, MOST_SAMPLED), position, seed=first)

    return on_one_core(sample)


def race_winners() -> Iterator[Row]:
    boards = np.random.default_rng(1).integers(-1, 2, (10**6, 3, 3), np.int8)
    job, ours = "`winners`, a million 3×3 boards", calls(winners, boards)
    for name, peer in ("tuned", numpy_lines.tuned), ("plain", numpy_lines.plain):
        assert np.array_equal(peer(boards), winners(boards))
        yield race(job, ours, f"NumPy, {name}", calls(peer, boards), figure=duration)


def race_functions() -> Iterator[Row]:
    choice = random.choice
    functions = {
        "any cell": (
            lambda position: choice(position.open_slots()),
            lambda state: choice(state.legal_actions()),
        ),
        "first cell": (
            lambda position: position.open_slots()[0],
            lambda state: state.legal_actions()[0],
        ),
    }
    for name, (on_position, on_state) in functions.items():
        ours = partial(simulate, x=on_position, o=on_position)
        theirs = open_spiel.games_between(CLASSIC, on_state, on_state)
        check_counts(theirs, ours, games=50_000)
        yield race(f"`simulate`, two functions, {name}", ours, "OpenSpiel", theirs)


def run() -> Iterator[Row]:
    # The Numba loops play at random and record nothing, so they do less than we do.
    for name, position in ("3×3", CLASSIC), ("15×15 k=5", Position.empty(15, k=5)):
        ours = partial(simulate, position=position, x="medium", o="medium", threads=1)
        job = f"`simulate`, `medium`, {name}"
        yield from race_on_every_path(job, ours, loops_on(position))
    for name, position in ("3×3", CLASSIC), ("9×9 k=5", Position.empty(9, k=5)):
        job, ours = f"`sample_games`, {name}", samples_from(position)
        yield from race_on_every_path(job, ours, loops_on(position))
    yield from race_winners()
    yield from race_functions()
