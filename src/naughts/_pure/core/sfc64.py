"""Chris Doty-Humphrey's SFC64 generator, many copies at once inside big integers."""

from collections.abc import Iterator
from itertools import islice

_WARM_UP = 18  # Draws until neighbouring seeds have nothing in common.


def draws(key: int, block: int, groups: range) -> Iterator[int]:
    """Random integers with 64 bits from each group's generator, first group lowest."""
    evens, odds = _spaced(key, block, groups[::2]), _spaced(key, block, groups[1::2])
    joined = (even | odd << 64 for even, odd in zip(evens, odds, strict=True))
    return islice(joined, _WARM_UP, None)


def _spaced(key: int, block: int, groups: range) -> Iterator[int]:
    """A generator every 128 bits, so that what overflows one falls into a gap."""
    ones = sum(1 << 128 * i for i in range(len(groups)))
    words = ones * (2**64 - 1)
    a, b, counter = key * ones, block * ones, ones
    c = sum(group << 128 * i for i, group in enumerate(groups))
    while True:
        bits = (a + b + counter) & words
        rotated = (c << 24 | c >> 40) & words
        a, b, c = (b ^ b >> 11) & words, 9 * c & words, (rotated + bits) & words
        counter += ones
        yield bits


class Dice:
    """The first group's generator alone, for a kernel that plays a game at a time."""

    def __init__(self, key: int, block: int) -> None:
        self._draws = islice(_spaced(key, block, range(1)), _WARM_UP, None)

    def halves(self) -> tuple[int, int]:
        return divmod(next(self._draws), 2**32)

    def roll(self, bound: int) -> int:
        return self.scale(next(self._draws) >> 32, bound)

    def scale(self, bits: int, bound: int) -> int:
        """Lemire's draw: scale 32 bits, and replace the few that would bias it."""
        number, fraction = divmod(bits * bound, 2**32)
        return number if fraction >= 2**32 % bound else self.roll(bound)
