"""Games that all move together, held as an array of boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from naughts._backend import kernels
from naughts._seeds import block_seed, next_key
from naughts._shared.record import Record
from naughts._shared.skills import SIMPLE
from naughts.position import Position
from naughts.simulation._schedule import has_gil, spread
from naughts.simulation._turns import Turns
from naughts.strategies import (
    Strategy,
    ask_about_all,
    checked_cell,
    is_batched,
    move_of,
    searches,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MOST_BOARDS, _MOST_CELLS = 1 << 12, 1 << 21
_MOST_SEARCHED = 1 << 8  # So that a batch ends in seconds.
# Open cells. A search among so few is over before another thread could take the GIL.
_MOST_SOLVED_AT_ONCE = 20


def batch_size(grid: Position, *strategies: Strategy) -> int:
    most = _MOST_SEARCHED if any(map(searches, strategies)) else _MOST_BOARDS
    return min(most, _MOST_CELLS // len(grid.marks))


def threads_for(
    start: Position, *strategies: Strategy, threads: int | None
) -> int | None:
    """How many of the threads these can play on."""
    if any(map(callable, strategies)):  # A user's function may not be safe in them.
        return 1
    is_brief = start.marks.count("-") <= _MOST_SOLVED_AT_ONCE
    return 1 if is_brief and any(map(searches, strategies)) and has_gil() else threads


def choose_all(
    strategy: Strategy,
    grid: Position,
    boards: "NDArray[np.int8]",
    key: int,
    threads: int | None,
) -> "NDArray[np.int16]":
    """A move on each unfinished board. A batched strategy needs one side to move."""
    import numpy as np

    def search(first: int, _: int) -> None:
        position = Position.parse(boards[first], k=grid.k)
        moves[first] = move_of(strategy, position, keys[first])

    if is_batched(strategy):
        return ask_about_all(strategy, boards, grid.k)
    moves = np.empty(len(boards), np.int16)
    if searches(strategy):
        keys = list(map(Random(key).getrandbits, [64] * len(boards)))
        spread(search, len(boards), 1, threads_for(grid, strategy, threads=threads))
    elif not callable(strategy):
        level = SIMPLE.index(strategy)
        kernels.rollouts.choose_all(grid, boards.ravel().data, level, key, moves.data)
    else:
        for i, board in enumerate(boards):
            position = Position.parse(board, k=grid.k)
            moves[i] = checked_cell(strategy(position), position)
    return moves


def play_out(
    strategies: Sequence[Strategy],
    grid: Position,
    boards: "NDArray[np.int8]",
    luck: Random,
    threads: int | None,
    moves: "NDArray[np.int16] | None" = None,
    stops: Sequence[bool] = (),
) -> tuple["NDArray[np.uint32]", list[int]]:
    """Return the character code of each game's result, and how many each move ended.

    The grid is empty. One side is to move on every board, and has the first strategy.
    Neither may be plain. The boards are used up.
    """
    import numpy as np

    left, mark, ended = len(boards), 1 - 2 * int(boards[0].sum()), list[int]()
    size, results = len(grid.marks), np.zeros(left, np.uint32)
    games, winners = np.arange(left, dtype=np.int32), results.copy().data
    too_early = 0 if boards.any() else 2 * grid.k - 2  # Moves, for X to have k marks.
    marks, key = boards.ravel().data, luck.getrandbits(64)
    while left and not stops:
        move, playing = len(ended), left
        cells = choose_all(strategies[move % 2], grid, boards[:left], key, threads)
        key = next_key(key, luck, cells.data)
        if moves is not None:
            moves[games[:left], move] = cells
        kernels.boards.make_moves(marks, cells.data, mark)
        if move >= too_early:
            kernels.winners.find_winners(grid, marks, winners)
            left = kernels.boards.drop_finished(
                marks, winners, games.data, results.data
            )
            marks, winners = marks[: left * size], winners[:left]
        ended.append(playing - left)
        mark = -mark
    return results, ended


@dataclass(frozen=True)
class Batches(Turns):
    """Plays each block as one batch."""

    def __call__(
        self, first_block: int, games: int, record: Record | None = None
    ) -> list[int]:
        import numpy as np

        start, length = np.asarray(self.start), self.start.marks.count("-")
        grid = Position.empty(*start.shape, k=self.start.k)
        wins = np.zeros(length + 1, np.int64)
        for block, first in enumerate(range(0, games, self.block_size), first_block):
            rows = slice(first, min(first + self.block_size, games))
            boards = np.repeat(start[None], rows.stop - first, axis=0)
            luck = Random(block_seed(self.key, block))
            moves = np.asarray(record[0]).reshape(-1, length)[rows] if record else None
            results, ended = play_out(
                self.strategies, grid, boards, luck, self.threads, moves, self._stops
            )
            wins[1 : len(ended) + 1] += np.array(ended, np.int64)
            wins[length] -= np.count_nonzero(results == ord("D"))
            if record:
                np.asarray(record[1])[rows] = results
        return list(wins.tolist())
