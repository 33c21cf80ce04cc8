"""Whether each open cell had an equal chance, by Pearson's chi-squared test."""

from collections import Counter
from collections.abc import Iterable

from naughts._backend import open_slots
from naughts._checker.findings import Problem

_TOO_UNEVEN = 100  # With 36 degrees of freedom, luck does this once in ten million.


def uneven(moves: Iterable[tuple[str, str]], call: str) -> Problem | None:
    """A move is the boards before and after it."""
    chosen: Counter[tuple[int, int]] = Counter()  # By how many were open, and which.
    for before, after in moves:
        slots = open_slots(before)
        if len(taken := [n for n, c in enumerate(slots, 1) if after[c] != "-"]) == 1:
            chosen[len(slots), taken[0]] += 1
    totals = Counter(size for size, _ in chosen.elements())
    surprise = {
        (size, nth): (chosen[size, nth] - total / size) ** 2 / (total / size)
        for size, total in totals.items()
        for nth in range(1, size + 1)
    }
    if sum(surprise.values()) < _TOO_UNEVEN:
        return None
    size, nth = max(surprise, key=surprise.__getitem__)
    expected = f"each of {size} open cells {1 / size:.0%} of the time"
    got = (
        f"number {nth} of the {size} {chosen[size, nth] / totals[size]:.0%} of the time"
    )
    message = "It does not give each open cell an equal chance."
    hint = "random.choice picks fairly from a list."
    return Problem("uneven", message, call, expected, got, hint=hint)
