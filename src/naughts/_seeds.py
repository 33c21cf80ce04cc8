"""From the seed that a user gives to the key that a kernel takes."""

import os
from random import Random, SystemRandom
from zlib import crc32

from naughts._arguments import integer


def seed_or_new(seed: int | None) -> int:
    # 48 bits are short to type, and exact in every JSON reader.
    return SystemRandom().getrandbits(48) if seed is None else integer(seed, "seed")


def key_for(seed: int | None, *occasion: int | str) -> int:
    """64 bits. Random hashes a text seed, so that neighbours are unrelated."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    text = " ".join(map(str, [hex(integer(seed, "seed")), *occasion]))
    return Random(text).getrandbits(64)


def next_key(key: int, luck: Random, play: bytes | memoryview) -> int:
    """64 fresh bits, which a seed repeats only for as long as the play is the same."""
    key = (key + crc32(play) + luck.getrandbits(64)) * 0x9E3779B97F4A7C15 % 2**64
    return key ^ key >> 32


def block_seed(key: int, block: int) -> int:
    """What seeds a Random for one block. Key and block are below 2**64."""
    # The top bit gives every seed the same length; MT19937 can confuse others.
    return 1 << 128 | block << 64 | key
