"""Many games between two strategies, from any position."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from itertools import compress
from typing import Protocol, runtime_checkable

from naughts._checks import integer, integer_between
from naughts._seeds import key_of, seed_or_new
from naughts.position import Position, as_position
from naughts.simulation._methods import MAX_GAMES, for_counting, for_recording
from naughts.simulation._schedule import Schedule, has_gil, usable_cores
from naughts.simulation._turns import Turns
from naughts.simulation._versions import check_a_worker
from naughts.strategies import Strategy, as_strategy
from naughts.tally import Tally

__all__ = ["simulate"]


@runtime_checkable
class _Client(Protocol):
    """Dask's, whose own futures are not the standard library's."""

    def get_executor(self) -> Executor: ...


def simulate(
    games: int,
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

    `x` and `o` are each 'random', 'easy', 'medium', 'hard', 'computer', or a
    function from a Position to a cell.

    One `seed` gives one tally, however the work is spread: over up to `threads`
    cores (default: all), or over an `executor`. `progress` is called in this
    thread with the tally so far, first before any game is played.

    >>> tally = simulate(1000, o="medium", seed=1)
    >>> tally.x_wins, tally.o_wins, tally.draws
    (51, 705, 244)
    """
    games = integer_between(games, "games", 0, MAX_GAMES)
    position = as_position(position)
    x, o = as_strategy(x, "x"), as_strategy(o, "o")
    seed = seed_or_new(seed)
    if threads is not None and (threads := integer(threads, "threads")) < 1:
        raise ValueError("threads must be at least 1")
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

    play = for_counting(position, x, o, key_of(seed), games)
    stop = play.stop if isinstance(play, Turns) else None
    schedule = Schedule(play, games, play.block_size, totals.add, stop)
    if executor is not None:
        check_a_worker(executor)
        schedule.run_on(executor, threads)
    elif callable(x) or callable(o) or (isinstance(play, Turns) and has_gil()):
        # A user's function may not be safe in threads, and hard and computer
        # spend much of their time in Python.
        schedule.run_here(1)
    else:
        schedule.run_here(threads)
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
