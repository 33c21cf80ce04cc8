"""Timing, and the row that every benchmark reports."""

import contextlib
import io
import time
from collections.abc import Callable
from operator import truediv
from statistics import median
from typing import NamedTuple

ROUNDS = 11

Job = Callable[[int], object]
"""Does its work n times."""


class Timed(NamedTuple):
    """What a job returns if it times itself, to leave its setting up out."""

    seconds: float


class Row(NamedTuple):
    job: str
    ours: str
    peer: str = ""
    theirs: str = ""
    ratio: str = ""
    to_plain: str = ""


def calls(function: Callable[..., object], *arguments: object) -> Job:
    def call(n: int) -> None:
        for _ in range(n):
            function(*arguments)

    return call


def quietly(job: Job) -> Job:
    def quiet(games: int) -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            job(games)

    return quiet


def seconds(job: Job, n: int) -> float:
    start = time.perf_counter()
    result = job(n)
    taken = time.perf_counter() - start
    return result.seconds if isinstance(result, Timed) else taken


def repeats_to_fill(job: Job, round_seconds: float) -> int:
    job(1)  # Let a JIT compile, and let strings cache their hashes.
    n = 1
    while (taken := seconds(job, n)) < round_seconds / 4:
        n *= 3
    return max(1, round(n * round_seconds / taken))


def digits(number: float, significant: int = 3) -> str:
    """Rounded, and never with an exponent."""
    return f"{float(f'{number:.{significant}g}'):,.10g}"


def per_second(rate: float) -> str:
    return f"{digits(rate / 1e6)} M/s" if rate >= 1e6 else f"{digits(rate)}/s"


def duration(rate: float) -> str:
    return f"{digits(1 / rate)} s" if rate <= 1 else f"{digits(1000 / rate)} ms"


def take_turns(*sides: Job, round_seconds: float = 0.25) -> list[tuple[float, ...]]:
    """Each side's rate in each round. Taking turns, they all meet the same noise."""
    sized = [(side, repeats_to_fill(side, round_seconds)) for side in sides]
    rounds = [[n / seconds(side, n) for side, n in sized] for _ in range(ROUNDS)]
    return list(zip(*rounds, strict=True))


def ratio(ours: tuple[float, ...], theirs: tuple[float, ...]) -> str:
    return f"{digits(median(map(truediv, ours, theirs)), 2)}×"


def race(
    job: str,
    ours: Job,
    peer: str,
    theirs: Job,
    plain: Job | None = None,
    figure: Callable[[float], str] = per_second,
) -> Row:
    our, their, *plains = take_turns(ours, theirs, *filter(None, [plain]))
    ratios = (ratio(our, other) for other in (their, *plains))
    return Row(job, figure(median(our)), peer, figure(median(their)), *ratios)


def alone(job: str, ours: Job) -> Row:
    """A time with no ratio, for work that no peer does."""
    return Row(job, duration(1 / median(seconds(ours, 1) for _ in range(3))))
