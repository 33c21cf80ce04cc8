"""The transposition table: what searches have learnt of positions, by their hashes.

A hash picks a bucket of entries. A new position takes the place of the one that is
worth least: that of the shallowest search, or of an earlier one.
"""

from collections import defaultdict
from typing import NamedTuple

from naughts._shared.parameters import SURE

MOVE = 16  # Of depth.
AT_LEAST, AT_MOST = 1, 2  # The bounds: what the true score is, beside this one.
_BUCKET = 4
_AGEING = 2 * MOVE  # The worth that an entry loses with each later search.


class Entry(NamedTuple):
    hash: int = 0
    score: int = 0  # With a win's moves counted from this position.
    bounds: int = 0
    age: int = 0
    depth: int = 0
    move: int | None = None


class Table:
    def __init__(self, slots: int) -> None:
        self.age = 0  # The searches so far.
        self._size = (slots + _BUCKET - 1) // _BUCKET
        self._buckets: dict[int, list[Entry]] = defaultdict(lambda: [Entry()] * _BUCKET)

    def find(self, hash: int) -> Entry | None:
        return next((entry for entry in self._bucket(hash) if entry.hash == hash), None)

    def keep(
        self, hash: int, score: int, bounds: int, depth: int, move: int | None
    ) -> None:
        """A position's proof gives way only to one that is as quick."""
        bucket = self._bucket(hash)
        old = self.find(hash) or min(bucket, key=self._worth)
        has_proof = old.hash == hash and is_proved(old.score, old.bounds)
        if not has_proof or abs(score) * is_proved(score, bounds) >= abs(old.score):
            entry = Entry(hash, score, bounds, self.age, depth, move)
            bucket[bucket.index(old)] = entry

    def _bucket(self, hash: int) -> list[Entry]:
        return self._buckets[(hash >> 32) * self._size >> 32]

    def _worth(self, entry: Entry) -> int:
        """The kernel keeps an age in a byte."""
        return entry.depth - _AGEING * ((self.age - entry.age) % 256)


def sooner(score: int, moves: int) -> int:
    """The score, if its win or loss came this many moves sooner."""
    return score + moves * ((score > SURE) - (score < -SURE))


def is_proved(score: int, bounds: int) -> bool:
    """Whether a deeper search would find the same win or loss."""
    return abs(score) > SURE and bool(bounds & (AT_LEAST if score > 0 else AT_MOST))
