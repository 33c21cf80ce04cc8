"""The five library functions."""

import contextlib
import io
import random
import string
from collections.abc import Callable, Iterator

import pyspiel

import naughts
from benchmarks import peers
from benchmarks.measure import Job, Row, race
from naughts import hw5
from naughts._native import games


def play_games(n: int) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        naughts.play_games(n)


def calls(function: Callable[..., object], *arguments: object) -> Job:
    def call(n: int) -> None:
        for _ in range(n):
            function(*arguments)

    return call


def name_lists(size: int) -> list[list[str]]:
    """Three sorted random halves of a pool of names, sharing no string object."""
    rng = random.Random(size)
    pool: set[str] = set()
    while len(pool) < 2 * size:
        letters = rng.choices(string.ascii_lowercase, k=rng.randint(6, 14))
        pool.add("".join(letters).capitalize())
    names = sorted(pool)
    return ["\n".join(sorted(rng.sample(names, size))).split() for _ in range(3)]


def with_sets(a: list[str], b: list[str], c: list[str]) -> list[str]:
    return sorted(set(a).intersection(b, c))


def run() -> Iterator[Row]:
    if naughts.backend_info().simd == "avx2":
        job = "`play_games`, AVX2"
        yield race(job, play_games, "Numba", peers.numba_classic, 50)
        rollouts = peers.open_spiel_rollouts(pyspiel.load_game("tic_tac_toe"))
        yield race(job, play_games, "OpenSpiel", rollouts, 700)
    games._use_avx2(False)
    yield race("`play_games`, portable", play_games, "Numba", peers.numba_classic, 10)
    games._use_avx2(naughts.backend_info().simd == "avx2")

    for size, target in ((10**3, 2.5), (10**5, 6), (10**6, 8)):
        lists = name_lists(size)
        assert naughts.wizards(*lists) == with_sets(*lists)
        ours, theirs = calls(naughts.wizards, *lists), calls(with_sets, *lists)
        yield race(f"`wizards`, {size:,} names", ours, "sets", theirs, target)

    board = list("XXO-X-XOO")
    for name in ("winner", "open_slots", "tic_tac_toe"):
        arguments = () if name == "tic_tac_toe" else (board,)
        ours, theirs = (calls(getattr(m, name), *arguments) for m in (naughts, hw5))
        yield race(f"`{name}`, one call", ours, "the mirror", theirs, 5)
