"""A private, seeded stream of bounded draws."""

from random import Random


def seeded(key: int, block: int) -> Random:
    """The generator for one block. Key and block are below 2**64."""
    # The top bit gives every seed the same length; MT19937 can confuse others.
    return Random(1 << 128 | block << 64 | key)


def below(generator: Random, bound: int) -> int:
    """Lemire's draw: scale a 32-bit word, and reject the few that would bias it."""
    while True:
        product = generator.getrandbits(32) * bound
        if product & 0xFFFFFFFF >= 2**32 % bound:
            return product >> 32
