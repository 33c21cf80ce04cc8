"""play_games and simulate, on one thread unless said."""

import contextlib
import io
import math
from collections.abc import Iterator
from functools import partial
from unittest import mock

import naughts
from benchmarks.measure import Job, Row, race
from benchmarks.peers import numba_plain, numba_tuned, open_spiel
from naughts import Position, _backend, simulate
from naughts._native import games as games_kernel
from naughts._pure import simulation as mirror

TUNED = "Numba, tuned"


def play_games(n: int) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        naughts.play_games(n)


def games_from(position: Position, threads: int = 1) -> Job:
    return partial(simulate, position=position, seed=1, threads=threads)


def check_counts(peer: Job, empty: Position, games: int = 500_000) -> None:
    """The peer's three counts must be ours, to within five standard deviations."""
    tally = simulate(games, empty, seed=1)
    counts = tally.x_wins, tally.o_wins, tally.draws
    for ours, theirs in zip(counts, peer(games), strict=True):
        assert abs(ours - theirs) <= 5 * math.sqrt(ours + theirs)


def peers_on(empty: Position) -> dict[str, Job]:
    """Each peer for random games on this grid, checked to play the same game."""
    peers = {}
    for name, loops in ((TUNED, numba_tuned), ("Numba, plain", numba_plain)):
        on_grid = partial(loops.grid, side=empty.rows, k=empty.k)
        peers[name] = loops.classic if empty == Position.empty() else on_grid
        check_counts(peers[name], empty)
    return peers | {"OpenSpiel": open_spiel.rollouts(empty)}


def race_two_threads(job: str, position: Position) -> Row:
    two, one = games_from(position, 2), games_from(position)
    return race(f"{job}, two threads", two, "one thread", one, round_seconds=1.0)


def run() -> Iterator[Row]:
    classic, simd = Position.empty(), naughts.backend_info().simd
    peers = peers_on(classic)
    for name, peer in peers.items():
        yield race("`play_games`", play_games, name, peer)
    if simd != "baseline":
        games_kernel._use_avx2(False)
        yield race("`play_games`, baseline path", play_games, TUNED, peers[TUNED])
        games_kernel._use_avx2(True)
    yield race("`simulate`, 3×3", games_from(classic), TUNED, peers[TUNED])
    yield race_two_threads("`simulate`, 3×3", classic)

    for side, k in ((6, 4), (15, 5)):
        job, empty = f"`simulate`, {side}×{side} k={k}", Position.empty(side, k=k)
        ours, peers = games_from(empty), peers_on(empty)
        for name, peer in peers.items():
            yield race(job, ours, name, peer)
        yield race_two_threads(job, empty)
        with mock.patch.object(_backend, "simulation", mirror):
            yield race(f"{job}, pure Python", ours, TUNED, peers[TUNED])
