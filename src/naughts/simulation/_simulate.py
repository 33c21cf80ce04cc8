"""`rollout` plays one game, and `simulate` counts many."""

import random
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from itertools import compress
from typing import Protocol, runtime_checkable

from naughts._arguments import count_between, thread_limit
from naughts._backend import kernels
from naughts._seeds import seed_or_new
from naughts._shared.skills import SKILLS
from naughts._shared.stopping import heed_stop
from naughts.position import Position, as_int8, as_position, given_position
from naughts.simulation._batches import threads_for
from naughts.simulation._methods import MAX_GAMES, for_counting
from naughts.simulation._schedule import Schedule
from naughts.strategies import Strategy, as_strategy, is_simple, move_of, run_key
from naughts.tally import Tally


def rollout(
    position: Position, *, x: Strategy = "random", o: Strategy = "random"
) -> str:
    """Play one game to its end, and return 'X', 'O' or 'D'. `random.seed` repeats it.

    >>> rollout(Position.parse("XX-/OO-/---"), x="easy")
    'X'
    """
    # A tree search calls this in its inner loop, so the usual case skips the checks.
    is_usual = type(position) is Position and type(x) is type(o) is str
    if is_usual and x in SKILLS and o in SKILLS:
        key = random.getrandbits(64)
        return kernels.simulation.play_one(position, SKILLS[x], SKILLS[o], key)
    position, x, o = given_position(position), as_strategy(x, "x"), as_strategy(o, "o")
    return play_on(position, x, o, random.getrandbits)


def play_on(
    position: Position, x: Strategy, o: Strategy, bits: Callable[[int], int]
) -> str:
    if is_simple(x) and is_simple(o):
        return kernels.simulation.play_one(position, SKILLS[x], SKILLS[o], bits(64))
    while position.winner() == "-":
        heed_stop()
        strategy = x if position.to_move == "X" else o
        position = position.play(move_of(strategy, position, bits(64)))
    return position.winner()


@runtime_checkable
class _Client(Protocol):
    """Dask's, whose own futures are not the standard library's."""

    def get_executor(self) -> Executor: ...


def simulate(
    games: int | float,
    position: Position | None = None,
    *,
    x: Strategy = "random",
    o: Strategy = "random",
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | _Client | None = None,
    progress: Callable[[Tally], object] | None = None,
) -> Tally:
    """Play games from a position (default: empty 3x3), and count the results.

    `x` and `o` are each 'random', 'easy', 'medium', 'hard', 'computer', a function
    from a Position to a cell, or a `batched` one.

    One `seed` gives one tally, however the work is spread: over up to `threads`
    cores (default: all), or over an `executor`. `progress` is called in this
    thread with the tally so far, first before any game is played.

    To tell which of two players is the stronger, use `compare`.

    >>> tally = simulate(1000, o="medium", seed=1)
    >>> tally.x_wins, tally.o_wins, tally.draws
    (64, 698, 238)
    """
    games = count_between(games, "games", 0, MAX_GAMES)
    position = as_position(position)
    x, o = as_strategy(x, "x"), as_strategy(o, "o")
    seed, threads = seed_or_new(seed), thread_limit(threads)
    if executor is not None and isinstance(executor, _Client):
        executor = executor.get_executor()
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")

    totals = _Totals(position, seed, progress)
    totals.add(0, [])
    if (result := position.winner()) != "-":
        totals.add(games, [games] if result != "D" else [])
        return totals.tally()

    key = run_key(seed, position, as_int8(position), x, o)
    play = for_counting(position, x, o, key, games, threads)
    schedule = Schedule(play, games, play.block_size, totals.add)
    if executor is not None:
        schedule.run_on(executor, threads)
    else:
        schedule.run_here(threads_for(position, x, o, threads=threads))
    return totals.tally()


class _Totals:
    """Adds up the kernels' counts of wins by move."""

    def __init__(
        self, position: Position, seed: int, progress: Callable[[Tally], object] | None
    ) -> None:
        self._cells, self._seed, self._progress = len(position.marks), seed, progress
        self._marked = self._cells - position.marks.count("-")
        self._wins: Counter[int] = Counter()  # By the game's length.
        self._games = 0

    def add(self, games: int, wins: list[int]) -> None:
        self._games += games
        self._wins.update(dict(compress(enumerate(wins, self._marked), wins)))
        if self._progress is not None:
            self._progress(self.tally())

    def tally(self) -> Tally:
        x_wins = sum(won for length, won in self._wins.items() if length % 2)
        o_wins = self._wins.total() - x_wins
        draws = self._games - x_wins - o_wins
        lengths = self._wins + Counter({self._cells: draws})
        in_order = Counter(dict(sorted(lengths.items())))
        return Tally(x_wins, o_wins, draws, self._seed, in_order)
