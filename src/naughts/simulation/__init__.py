"""Uniform random play from any position."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from itertools import compress, count
from typing import Literal

from naughts import _backend
from naughts._checks import integer, integer_between
from naughts._seeds import key_of, seed_or_new
from naughts.position import MAX_SIDE, Position, as_position
from naughts.simulation._schedule import Schedule
from naughts.tally import Tally

__all__ = ["simulate"]

_Method = Literal["classic", "bisection", "moves"]

_MAX_GAMES = 10**18
_CLASSIC = Position.empty()
# A block is large enough to make seeding cheap when compiled, and small enough to
# take about a tenth of a second in pure Python, where Ctrl-C may have to wait for it.
_CLASSIC_BLOCK_GAMES = 1 << 15
_BLOCK_MOVES = 1 << 16
# On the largest grids that is more like a second, since fewer games would leave
# vectors part empty: these are what two of the widest can be trusted to deal.
_BISECTED_GAMES, _MOST_CELLS = 930, MAX_SIDE**2

# Bisection pays for every open cell, and for a whole batch however few the games.
# Playing move by move pays only for the moves made, but more for each.
_FEWEST_TO_BISECT = 500
_CELLS_TO_A_MOVE = 6
_TRIAL_GAMES = 8


def simulate(
    games: int,
    position: Position | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Tally], object] | None = None,
) -> Tally:
    """Play random games from a position (default: empty 3x3), and count the results.

    One `seed` gives one tally, however the work is spread: over up to `threads`
    cores (default: all), or over an `executor`. `progress` is called in this
    thread with the tally so far, first before any game is played.
    """
    games = integer_between(games, "games", 0, _MAX_GAMES)
    position = as_position(position)
    seed = seed_or_new(seed)
    if threads is not None and (threads := integer(threads, "threads")) < 1:
        raise ValueError("threads must be at least 1")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")

    totals = _Totals(position, seed, progress)
    totals.add(0, [])
    if (result := position.winner()) != "-":
        totals.add(games, [games] if result != "D" else [])
        return totals.tally()

    method, block_size = _plan(position, games)
    play = partial(_play, method, position, key_of(seed), block_size)
    schedule = Schedule(play, games, block_size, totals.add)
    if executor is None:
        schedule.run_here(threads)
    else:
        schedule.run_on(executor, threads)
    return totals.tally()


def _plan(position: Position, games: int) -> tuple[_Method, int]:
    """The quickest method, and the games in a block.

    They decide what a seed gives, so neither may depend on the backend or the CPU.
    """
    open_cells = position.marks.count("-")
    if position == _CLASSIC:
        return "classic", _CLASSIC_BLOCK_GAMES
    if games >= _FEWEST_TO_BISECT and _lasts(position, open_cells / _CELLS_TO_A_MOVE):
        return "bisection", _BISECTED_GAMES * (_MOST_CELLS // open_cells)
    return "moves", _BLOCK_MOVES // open_cells


def _lasts(position: Position, moves: float) -> bool:
    """Whether a game costs this many moves, judging by a few that no tally counts."""
    moves -= (position.rows + position.cols) / 8  # The cost of setting the grid up.
    if moves <= 1:
        return True
    wins = _play("moves", position, 0, _TRIAL_GAMES, 0, _TRIAL_GAMES)
    wins[-1] += _TRIAL_GAMES - sum(wins)  # A draw is as long as the latest win.
    played = sum(move * wins[move] for move in compress(count(), wins))
    return played >= moves * _TRIAL_GAMES


def _play(
    method: _Method,
    position: Position,
    key: int,
    size: int,
    first_block: int,
    games: int,
) -> list[int]:
    # Looked up here, so that each worker of a cluster uses the backend that it has.
    if method == "classic":
        return _backend.simulation.play_classic(key, first_block, size, games)
    play = _backend.simulation.play_grid
    if method == "bisection":
        play = _backend.bisection.play_grid
    return play(position, key, first_block, size, games)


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
