"""From the seed that a user gives to the key that a kernel takes."""

import os
from random import Random, SystemRandom

from naughts._checks import integer


def seed_or_new(seed: int | None) -> int:
    # 48 bits are short to type, and exact in every JSON reader.
    return SystemRandom().getrandbits(48) if seed is None else integer(seed, "seed")


def key_of(seed: int) -> int:
    """64 bits. Random hashes a text seed, so that neighbours are unrelated."""
    return Random(hex(seed)).getrandbits(64)


def key_for(seed: int | None) -> int:
    """For a call that does not report its seed, and so need not make one."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    return key_of(integer(seed, "seed"))


def block_seed(key: int, block: int) -> int:
    """What seeds a Random for one block. Key and block are below 2**64."""
    # The top bit gives every seed the same length; MT19937 can confuse others.
    return 1 << 128 | block << 64 | key
