"""`compare` plays two strategies from both sides of random openings."""

from collections import Counter
from collections.abc import Callable
from copy import copy
from itertools import product
from random import Random
from typing import Any

from naughts._arguments import count_between, integer_between, thread_limit
from naughts._numpy import np
from naughts._seeds import block_seed, seed_or_new
from naughts._shared.blocks import add_blocks
from naughts.position import Position, as_int8, as_start
from naughts.simulation._batches import are_batched, batch_size, play_out, threads_for
from naughts.simulation._methods import MAX_GAMES
from naughts.simulation._schedule import Schedule
from naughts.simulation._simulate import play_on
from naughts.strategies import Strategy, as_strategy, is_simple, move_of, run_key
from naughts.tally import POINTS, Comparison, Pairs, comparison_of

_SIMPLE_BLOCK_PAIRS = 1 << 6


def compare(
    a: Strategy,
    b: Strategy,
    start: Position | None = None,
    *,
    pairs: int | float = 200,
    opening: int = 2,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Return how `a` scores against `b`, with a 95% interval.

    A pair is `opening` random moves from `start` (default: empty 3x3), played out with
    `a` as X and then as O. The other arguments are as in `simulate`.

    >>> print(compare("medium", "easy", seed=1).score)
    83.9% (80.3% to 86.7%)
    """
    a, b, start = as_strategy(a, "a"), as_strategy(b, "b"), as_start(start)
    pairs = count_between(pairs, "pairs", 0, MAX_GAMES // 2)
    opening = integer_between(opening, "opening", 0, start.marks.count("-") - 1)
    seed, threads = seed_or_new(seed), thread_limit(threads)
    key, played = run_key(seed, start, as_int8(start), a, b), Pairs()
    size, cores = 1, threads_for(start, a, b, threads=threads)
    if in_batches := are_batched(a, b):
        size = batch_size(start, a, b)
    elif is_simple(a) and is_simple(b):
        size, cores = _SIMPLE_BLOCK_PAIRS, 1  # Their games are too brief to share.

    def play_batch(count: int, luck: Random, *sides: Strategy) -> Any:
        order = sides if start.to_move == "X" else sides[::-1]
        boards = np.tile(start, (count, 1, 1))
        return play_out(order, start, boards, luck, threads, None, opening)[0].tolist()

    def play_block(block: int, count: int, _: object) -> list[int]:
        """Count the pairs by how `a` did as X and as O: won, drew or lost."""
        luck, sides = Random(block_seed(key, block)), [(a, b), (b, a)]
        if in_batches:  # With equal luck, both open in the same way.
            ends = [play_batch(count, copy(luck), x, o) for x, o in sides]
        else:
            bits = luck.getrandbits
            starts = [_opened(start, opening, bits) for _ in range(count)]
            ends = [[ord(play_on(p, x, o, bits)) for p in starts] for x, o in sides]
        results = Counter(zip(*ends, strict=True))
        return [results[pair] for pair in product(b"XDO", b"ODX")]

    def play(first_block: int, count: int) -> list[int]:
        return add_blocks(play_block, first_block, size, count, None)

    def add(_: int, counts: list[int]) -> None:
        played.update(dict(zip(product(POINTS, POINTS), counts, strict=False)))
        if progress is not None:
            progress(comparison_of(played, seed))

    add(0, [])
    Schedule(play, pairs, size, add).run_here(cores)
    return comparison_of(played, seed)


def _opened(position: Position, moves: int, bits: Callable[[int], int]) -> Position:
    for _ in range(moves):
        if position.winner() == "-":
            position = position.play(move_of("random", position, bits(64)))
    return position
