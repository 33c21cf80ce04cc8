"""play_games and simulate, on one thread."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from types import ModuleType
from unittest import mock

import naughts
from benchmarks.measure import Job, Row, quietly, race, repeats_to_fill
from benchmarks.peers import numba_plain, numba_sliced, numba_tuned, open_spiel
from naughts import Position, Tally, simulate
from naughts._shared import cores

SLICED, TUNED, PLAIN = "Numba, our method", "Numba, tuned", "Numba, plain"
CLASSIC_STARTS = {
    "3×3": Position.empty(),
    "3×3, two moves in": Position.parse("-O-/-X-/---"),
}
LARGER = {"6×6 k=4": Position.empty(6, k=4), "15×15 k=5": Position.empty(15, k=5)}


def play_games(games: int, threads: int = 1) -> None:
    with mock.patch.object(cores, "usable_cores", return_value=threads):
        quietly(naughts.play_games)(games)


def games_from(position: Position) -> Job:
    return partial(simulate, position=position, seed=1, threads=1)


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
    """Each peer for random games from here, checked to play the same."""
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


def race_fastest(job: str, ours: Job, position: Position) -> Row:
    peers = peers_on(position)
    fastest = max(peers, key=lambda name: repeats_to_fill(peers[name], 0.25))
    return race(job, ours, fastest, peers[fastest], plain=peers[PLAIN])


def run() -> Iterator[Row]:
    yield race_fastest("`play_games`", play_games, Position.empty())
    for name, position in (CLASSIC_STARTS | LARGER).items():
        yield race_fastest(f"`simulate`, {name}", games_from(position), position)
