"""Timing, and the row that every benchmark reports."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

ROUNDS = 11

Job = Callable[[int], object]
"""Does its work n times."""


@dataclass(frozen=True)
class Row:
    job: str
    peer: str
    ours: str
    theirs: str
    score: float
    target: float
    unit: str = "×"

    def __str__(self) -> str:
        verdict = "" if self.score >= self.target else " (missed)"
        score = f"{self.score:,.{0 if self.score >= 20 else 2}f}{self.unit}{verdict}"
        cells = [self.job, self.ours, self.peer, self.theirs, score]
        return f"| {' | '.join(cells)} | {self.target:,g}{self.unit} |"


def seconds(job: Job, n: int) -> float:
    start = time.perf_counter()
    job(n)
    return time.perf_counter() - start


def repeats_to_fill(job: Job, round_seconds: float) -> int:
    job(1)  # Let a JIT compile, and let strings cache their hashes.
    n = 1
    while (taken := seconds(job, n)) < round_seconds / 4:
        n *= 3
    return max(1, round(n * round_seconds / taken))


def per_second(rate: float) -> str:
    if rate >= 1e8:
        return f"{rate / 1e6:,.0f} M/s"
    if rate >= 1e6:
        return f"{rate / 1e6:.3g} M/s"
    return f"{rate:,.{0 if rate >= 100 else 1}f}/s"


def race(
    job: str,
    ours: Job,
    peer: str,
    theirs: Job,
    target: float,
    round_seconds: float = 0.25,
) -> Row:
    """Time the two in turns, so that both meet the same noise, and take medians."""
    sides = [(side, repeats_to_fill(side, round_seconds)) for side in (ours, theirs)]
    rounds = [[n / seconds(side, n) for side, n in sides] for _ in range(ROUNDS)]
    our_rate, their_rate = map(median, zip(*rounds, strict=True))
    ratio = median(our / their for our, their in rounds)
    return Row(job, peer, per_second(our_rate), per_second(their_rate), ratio, target)
