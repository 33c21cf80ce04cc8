"""The library functions other than play_games."""

import random
import string
from collections.abc import Iterator

import naughts
from benchmarks.measure import Row, calls, race
from naughts import hw5
from naughts._pure import assignment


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
    return list(filter(set(b).intersection(c).__contains__, a))


def run() -> Iterator[Row]:
    for size in (10**3, 10**6):
        lists = name_lists(size)
        assert naughts.wizards(*lists) == with_sets(*lists)
        ours, theirs = calls(naughts.wizards, *lists), calls(with_sets, *lists)
        yield race(f"`wizards`, {size:,} names", ours, "sets", theirs)

    board = list("XXO-X-XOO")
    for mirror, *arguments in [
        (hw5.winner, board),
        (hw5.open_slots, board),
        (assignment.tic_tac_toe,),
    ]:
        name = mirror.__name__
        ours = calls(getattr(naughts, name), *arguments)
        yield race(f"`{name}`, one call", ours, "the mirror", calls(mirror, *arguments))
