"""simulate, on one thread unless said."""

from collections.abc import Iterator
from functools import partial
from unittest import mock

from benchmarks import peers
from benchmarks.library import play_games
from benchmarks.measure import Job, Row, race
from naughts import Position, _backend, simulate
from naughts._pure import simulation as mirror


def games_from(position: Position, threads: int = 1) -> Job:
    return partial(simulate, position=position, seed=1, threads=threads)


def race_two_threads(job: str, position: Position) -> Row:
    two, one = games_from(position, 2), games_from(position)
    return race(f"{job}, two threads", two, "one", one, 1.8, round_seconds=1.0)


def run() -> Iterator[Row]:
    for side, k, over_open_spiel in ((6, 4, 500), (15, 5, 3500)):
        job, position = f"`simulate`, {side}×{side} k={k}", Position.empty(side, k=k)
        ours = games_from(position)
        rollouts = peers.open_spiel_rollouts(peers.open_spiel_grid(side, k))
        yield race(job, ours, "OpenSpiel", rollouts, over_open_spiel)
        yield race(job, ours, "Numba", partial(peers.numba_grid, side=side, k=k), 4)
        yield race_two_threads(job, position)
        with mock.patch.object(_backend, "simulation", mirror):
            yield race(f"{job}, the mirror", ours, "OpenSpiel", rollouts, 1)

    job, ours = "`simulate`, 3×3", games_from(Position.empty())
    yield race(job, ours, "`play_games`", play_games, 0.9)
    yield race_two_threads(job, Position.empty())
