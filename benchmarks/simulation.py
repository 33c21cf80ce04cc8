"""play_games and simulate, on one thread unless said."""

import contextlib
import io
import math
from collections.abc import Callable, Iterator
from functools import partial
from types import ModuleType
from unittest import mock

import naughts
from benchmarks.measure import Job, Row, race
from benchmarks.peers import numba_plain, numba_sliced, numba_tuned, open_spiel
from naughts import Position, Tally, _native, simulate
from naughts._backend import kernels
from naughts._pure.simulation import bisection as mirror

BEST_PATH = naughts.backend_info().simd
SLICED, TUNED, PLAIN = "Numba, our method", "Numba, tuned", "Numba, plain"
OPENINGS = {
    "3×3, two moves in": Position.parse("-O-/-X-/---"),
    "6×6 k=4": Position.empty(6, k=4),
    "15×15 k=5": Position.empty(15, k=5),
}


def play_games(n: int) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        naughts.play_games(n)


def games_from(position: Position, threads: int = 1) -> Job:
    return partial(simulate, position=position, seed=1, threads=threads)


def check_counts(peer: Job, ours: Callable[[int], Tally], games: int = 500_000) -> None:
    """The peer's three counts must be ours, to within five standard deviations."""
    tally = ours(games)
    counts = tally.x_wins, tally.o_wins, tally.draws
    for our, their in zip(counts, peer(games), strict=True):
        assert abs(our - their) <= 5 * math.sqrt(our + their)


def loop_from(loops: ModuleType, position: Position) -> Job:
    if position.rows > 3:
        return partial(loops.grid, side=position.rows, k=position.k)
    marks = list(enumerate(position.marks))
    boards = (sum(1 << cell for cell, m in marks if m == mark) for mark in "XO")
    return loops.classic_from(*boards)


def loops_on(position: Position) -> dict[str, Job]:
    return {
        TUNED: loop_from(numba_tuned, position),
        PLAIN: loop_from(numba_plain, position),
    }


def peers_on(position: Position) -> dict[str, Job]:
    """Each peer for random games from here, fastest first, checked to play the same."""
    peers = {SLICED: numba_sliced.games_from(position), **loops_on(position)}
    for peer in peers.values():
        check_counts(peer, games_from(position))
    if position == Position.empty(position.rows, k=position.k):
        peers["OpenSpiel"] = open_spiel.rollouts(position)
    return peers


def on_path(path: str, job: Job) -> Job:
    def switched(games: int) -> None:
        _native.load(most=path)
        job(games)
        _native.load(most=BEST_PATH)

    return switched


def race_on_every_path(job: str, ours: Job, peers: dict[str, Job]) -> Iterator[Row]:
    for name, peer in peers.items():
        yield race(job, ours, name, peer)
    for path in reversed(_native.PATHS[: _native.PATHS.index(BEST_PATH)]):
        yield race(f"{job}, {path} path", on_path(path, ours), PLAIN, peers[PLAIN])


def race_avx2(job: str, ours: Job) -> Iterator[Row]:
    if BEST_PATH == "avx512":
        yield race(job, ours, "our avx2 path", on_path("avx2", ours))


def race_two_threads(job: str, position: Position) -> Row:
    two, one = games_from(position, 2), games_from(position)
    return race(f"{job}, two threads", two, "one thread", one, round_seconds=1.0)


def run() -> Iterator[Row]:
    classic = Position.empty()
    peers = peers_on(classic)
    yield from race_on_every_path("`play_games`", play_games, peers)
    yield from race_avx2("`play_games`", play_games)
    yield race("`simulate`, 3×3", games_from(classic), SLICED, peers[SLICED])
    yield from race_avx2("`simulate`, 3×3", games_from(classic))
    yield race_two_threads("`simulate`, 3×3", classic)

    for name, position in OPENINGS.items():
        job, ours = f"`simulate`, {name}", games_from(position)
        peers = peers_on(position)
        yield from race_on_every_path(job, ours, peers)
        yield race_two_threads(job, position)
        with mock.patch.object(kernels, "bisection", mirror):
            yield race(f"{job}, pure Python", ours, PLAIN, peers[PLAIN])
