"""A private, seeded stream of bounded draws."""

from collections.abc import Iterator
from random import Random
from typing import Protocol

from naughts._seeds import block_seed


def seeded(key: int, block: int) -> Random:
    return Random(block_seed(key, block))


def blocks(key: int, first: int, size: int, games: int) -> Iterator[tuple[Random, int]]:
    """Each block's generator, and its number of games."""
    for block, played in enumerate(range(0, games, size), first):
        yield seeded(key, block), min(size, games - played)


class _Generator(Protocol):
    def getrandbits(self, bits: int, /) -> int: ...


def below(generator: _Generator, bound: int) -> int:
    """Lemire's draw: scale a 32-bit word, and reject the few that would bias it."""
    while True:
        product = generator.getrandbits(32) * bound
        if product & 0xFFFFFFFF >= 2**32 % bound:
            return product >> 32
