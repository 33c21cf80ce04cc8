"""What a learner steps through, on one core. The moves are made up beforehand."""

import os
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Row, per_second, race, seconds
from naughts import Boards, sample_games

STEPS = 500


def random_moves(boards: int) -> np.ndarray:
    """A row for each step. Each board plays one game after another."""
    games = sample_games(boards * STEPS // 5, seed=1).moves.reshape(boards, -1)
    return np.stack([row[row >= 0][:STEPS] for row in games], axis=1).astype(np.int64)


def replay(moves: list[np.ndarray], n: int) -> tuple[np.ndarray, ...]:
    for _ in range(n):
        boards = Boards(len(moves[0]))
        for cells in moves:
            seen = *boards.step(cells), boards.legal, boards.planes()
    return seen


def race_boards(boards: int) -> Row:
    from benchmarks.peers import pgx_steps  # JAX counts the cores as it loads.

    moves = random_moves(boards)
    ours, ways = partial(replay, list(moves)), list(pgx_steps.replays(moves))
    for way in ways:
        for our, their in zip(ours(1), way(1), strict=True):
            assert np.array_equal(our.ravel(), their.ravel())
    return race(
        f"A step of `Boards({boards})`, 3×3",
        ours,
        "pgx",
        min(ways, key=lambda way: min(seconds(way, 1) for _ in range(5))),
        figure=lambda rate: per_second(rate * moves.size),
    )


def run() -> Iterator[Row]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    yield from map(race_boards, (1, 1024, 8192))
    os.sched_setaffinity(0, cores)
