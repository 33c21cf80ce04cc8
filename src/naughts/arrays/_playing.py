"""What strategies do from each of many boards."""

from random import Random
from threading import Lock
from typing import TYPE_CHECKING

from naughts._backend import kernels
from naughts._checks import count_between
from naughts._numpy import require_numpy
from naughts._pure.simulation.levels import LEVELS
from naughts._seeds import block_seed, key_for
from naughts.arrays._boards import Boards
from naughts.position import Position
from naughts.simulation import (
    MAX_GAMES,
    batch_size,
    choose_all,
    for_boards,
    play_out,
    spread,
)
from naughts.strategies import Strategy, as_strategy, is_batched, is_simple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_MOVE_BYTES, _COUNTS_BYTES = 2, 3 * 8


def choose_moves(
    boards: "ArrayLike", strategy: Strategy, *, k: int = 3, seed: int | None = None
) -> "NDArray[np.int16]":
    """Return the strategy's move on each board, or -1 where the game is over.

    It takes boards as `winners` does, but only those that play can reach. Needs NumPy.

    >>> choose_moves([[1, 1, 0, 0, -1, 0, 0, 0, 0]], "medium").tolist()
    [2]
    """
    require_numpy("choose_moves")
    import numpy as np

    def choose(first: int, stop: int) -> None:
        some = rows[first:stop]
        moves[some] = choose_all(strategy, given.grid, marks[some], key ^ first)

    strategy, key, given = (
        as_strategy(strategy, "strategy"),
        key_for(seed),
        Boards(boards, k),
    )
    marks, results = given.read_reachable(_MOVE_BYTES)
    moves = np.full(len(marks), -1, np.int16)
    size, threads = batch_size(given.grid), None if is_simple(strategy) else 1
    for rows in _unfinished(marks, results, by_side=is_batched(strategy)):
        spread(choose, len(rows), size, threads)
    return moves


def rollouts(
    boards: "ArrayLike",
    games: int | float = 1,
    *,
    k: int = 3,
    x: Strategy = "random",
    o: Strategy = "random",
    seed: int | None = None,
) -> "NDArray[np.int64]":
    """Play games from each board. Return a row for each: X's wins, O's, and the draws.

    It takes boards as `winners` does, but only those that play can reach. Needs NumPy.

    >>> rollouts([[1, 1, 0, -1, -1, 0, 0, 0, 0]], 100, x="easy").tolist()
    [[100, 0, 0]]
    """
    require_numpy("rollouts")
    import numpy as np

    games, key = count_between(games, "games", 0, MAX_GAMES), key_for(seed)
    x, o, given = as_strategy(x, "x"), as_strategy(o, "o"), Boards(boards, k)
    marks, results = given.read_reachable(_COUNTS_BYTES)
    counts = np.zeros((len(marks), 3), np.int64)
    for column, result in enumerate("XOD"):
        counts[results.view(np.uint32) == ord(result), column] = games
    if is_simple(x) and is_simple(o):
        (rows,) = _unfinished(marks, results, by_side=False)
        levels = LEVELS.index(x), LEVELS.index(o)
        _add_simple_games(counts, rows, given.grid, marks, levels, games, key)
        return counts

    size, luck = batch_size(given.grid, x, o), Random(block_seed(key, 0))
    sides = _unfinished(marks, results, by_side=True)
    for rows, strategies in zip(sides, [(x, o), (o, x)], strict=True):
        for first in range(0, total := len(rows) * games, size):
            some = rows[np.arange(first, min(first + size, total)) // games]
            ends, _ = play_out(strategies, given.grid, marks[some], luck)
            np.add.at(counts, (some, (ends == ord("O")) + 2 * (ends == ord("D"))), 1)
    return counts


def _unfinished(
    marks: "NDArray[np.int8]", results: "NDArray[np.str_]", *, by_side: bool
) -> list["NDArray[np.intp]"]:
    """Their indexes: all together, or those where X is to move and then the rest."""
    import numpy as np

    playing = results.view(np.uint32) == ord("-")
    if not by_side:
        return [np.flatnonzero(playing)]
    leads = marks.sum(axis=(1, 2), dtype=np.int8)
    return [np.flatnonzero(playing & (leads == lead)) for lead in (0, 1)]


def _add_simple_games(
    counts: "NDArray[np.int64]",
    rows: "NDArray[np.intp]",
    grid: Position,
    marks: "NDArray[np.int8]",
    levels: tuple[int, int],
    games: int,
    key: int,
) -> None:
    """Each round plays a block from every board. Blocks are numbered in that order."""
    import numpy as np

    def play(first: int, stop: int) -> None:
        while first < stop:
            rounds, place = divmod(first, len(rows))
            some = rows[place : place + stop - first]
            size = min(block_size, games - rounds * block_size)
            found = np.zeros((len(some), 3), np.int64)
            boards, out = marks.take(some, axis=0).ravel().data, found.ravel().data
            kernels.rollouts.play_all(
                grid, boards, levels, in_vectors, key, first, size, out
            )
            with adding:
                counts[some] += found
            first += len(some)

    in_vectors, block_size = for_boards(grid, levels, games)
    adding, blocks = Lock(), len(rows) * -(-games // block_size)
    spread(play, blocks, max(block_size // max(games, 1), 1))
