"""Games that all move together, held as an array of boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from naughts._backend import kernels
from naughts._numpy import Array, Cells, Marks, np
from naughts._seeds import block_seed, next_key
from naughts._shared.blocks import Record
from naughts._shared.skills import SKILLS
from naughts._shared.stopping import heed_stop
from naughts.position import Position, emptied, from_int8
from naughts.simulation._schedule import has_gil, spread
from naughts.simulation._turns import Turns
from naughts.strategies import (
    Strategy,
    ask_about_all,
    checked_cell,
    is_batched,
    is_plain,
    move_of,
    searches,
)

_MOST_BOARDS, _MOST_CELLS = 1 << 12, 1 << 21
_MOST_SEARCHED = 1 << 8  # So that a batch ends in seconds.
# Open cells. A search among so few is over before another thread could take the GIL.
_MOST_SOLVED_AT_ONCE = 20


def are_batched(*strategies: Strategy) -> bool:
    """Whether their games are played in batches."""
    return any(map(is_batched, strategies)) and not any(map(is_plain, strategies))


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
    boards: Marks,
    key: int,
    threads: int | None,
) -> Cells:
    """A move on each unfinished board. A batched strategy needs one side to move."""

    def search(first: int, _: int) -> None:
        position = from_int8(grid, boards[first])
        moves[first] = move_of(strategy, position, keys[first])

    if is_batched(strategy):
        return ask_about_all(strategy, boards, grid.k)
    moves = np.empty(len(boards), np.int16)
    if searches(strategy):
        keys = list(map(Random(key).getrandbits, [64] * len(boards)))
        spread(search, len(boards), 1, threads_for(grid, strategy, threads=threads))
    elif not callable(strategy):
        skill = SKILLS[str(strategy)]
        kernels.simulation.choose_all(grid, boards.ravel().data, skill, key, moves.data)
    else:
        for i, board in enumerate(boards):
            position = from_int8(grid, board)
            moves[i] = checked_cell(strategy(position), position)
    return moves


def play_out(
    strategies: Sequence[Strategy],
    grid: Position,
    boards: Marks,
    luck: Random,
    threads: int | None,
    moves: "Cells | None" = None,
    opening: int = 0,
) -> tuple[Array, list[int]]:
    """Return the character code of each game's result, and how many each move ended.

    One side is to move on every board, and has the first strategy. Neither may be
    plain. The first `opening` moves are random. The boards are used up.
    """
    grid = emptied(grid)
    left, mark, ended = len(boards), 1 - 2 * int(boards[0].sum()), list[int]()
    size, results = len(grid.marks), np.zeros(left, np.uint32)
    games, winners = np.arange(left, dtype=np.int32), results.copy().data
    too_early = 0 if boards.any() else 2 * grid.k - 2  # Moves, for X to have k marks.
    marks, key = boards.ravel().data, luck.getrandbits(64)
    while left:
        heed_stop()
        move, playing = len(ended), left
        strategy = "random" if move < opening else strategies[move % 2]
        cells = choose_all(strategy, grid, boards[:left], key, threads)
        key = next_key(key, luck, cells.data)
        if moves is not None:
            moves[games[:left], move] = cells
        kernels.simulation.make_moves(marks, cells.data, mark)
        if move >= too_early:
            kernels.simulation.find_winners(grid, marks, winners)
            left = kernels.simulation.drop_finished(
                marks, winners, games.data, results.data
            )
            marks, winners = marks[: left * size], winners[:left]
        ended.append(playing - left)
        mark = -mark
    return results, ended


@dataclass(frozen=True)
class Batches(Turns):
    """Plays each block as one batch."""

    def _play_block(self, block: int, games: int, record: Record | None) -> list[int]:
        length, boards = self.start.marks.count("-"), np.tile(self.start, (games, 1, 1))
        luck = Random(block_seed(self.key, block))
        moves = np.asarray(record[0]).reshape(games, length) if record else None
        results, ended = play_out(
            self.strategies, self.start, boards, luck, self.threads, moves
        )
        wins = [0, *ended, *[0] * (length - len(ended))]
        wins[length] -= int(np.count_nonzero(results == ord("D")))
        if record:
            np.asarray(record[1])[:] = results
        return wins
