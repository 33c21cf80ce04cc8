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
from naughts import Position, Tally, _backend, _pure, simulate
from naughts._backend import kernels

BEST_PATH = naughts.backend_info().simd
SLICED, TUNED, PLAIN = "Numba, our method", "Numba, tuned", "Numba, plain"
CLASSIC_STARTS = {
    "3×3": Position.empty(),
    "3×3, two moves in": Position.parse("-O-/-X-/---"),
}
LARGER = {"6×6 k=4": Position.empty(6, k=4), "15×15 k=5": Position.empty(15, k=5)}


def quietly(job: Job) -> Job:
    def quiet(games: int) -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            job(games)

    return quiet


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


def peers_on(position: Position) -> dict[str, Job]:
    """Each peer for random games from here, fastest first, checked to play the same."""
    peers = {
        SLICED: numba_sliced.games_from(position),
        TUNED: loop_from(numba_tuned, position),
        PLAIN: loop_from(numba_plain, position),
    }
    for peer in peers.values():
        check_counts(peer, games_from(position))
    if position == Position.empty(position.rows, k=position.k):
        peers["OpenSpiel"] = open_spiel.rollouts(position)
    return peers


def on_path(path: str, job: Job) -> Job:
    def switched(games: int) -> None:
        _backend.load(most=path)
        job(games)
        _backend.load(most=BEST_PATH)

    return switched


def in_pure_python(job: Job) -> Job:
    def mirrored(games: int) -> None:
        with mock.patch.object(kernels, "simulation", _pure.simulation):
            job(games)

    return mirrored


def race_two_threads(job: str, on_threads: Callable[[int], Job]) -> Row:
    two, one = on_threads(2), on_threads(1)
    return race(f"{job}, two threads", two, "one thread", one, round_seconds=1.0)


def race_all(job: str, ours: Job, pure: Job, position: Position) -> Iterator[Row]:
    peers = peers_on(position)
    for name, peer in peers.items():
        yield race(job, ours, name, peer)
    for path in reversed(_backend.PATHS[: _backend.PATHS.index(BEST_PATH)]):
        yield race(f"{job}, {path} path", on_path(path, ours), PLAIN, peers[PLAIN])
    yield race(f"{job}, pure Python", pure, PLAIN, peers[PLAIN])


def run() -> Iterator[Row]:
    ours, pure = quietly(naughts.play_games), quietly(_pure.assignment.play_games)
    yield from race_all("`play_games`", ours, pure, Position.empty())
    for name, position in CLASSIC_STARTS.items():
        peer = peers_on(position)[SLICED]
        yield race(f"`simulate`, {name}", games_from(position), SLICED, peer)
    for name, position in LARGER.items():
        job, ours = f"`simulate`, {name}", games_from(position)
        yield from race_all(job, ours, in_pure_python(ours), position)
        yield race_two_threads(job, partial(games_from, position))
