"""What strategies do from each of many boards."""

from random import Random
from threading import Lock

from naughts._arguments import count_between, integer_or_none, thread_limit
from naughts._backend import kernels
from naughts._numpy import AnyBoards, Array, Cells, Counts, Marks, Results, np
from naughts._seeds import block_seed
from naughts._shared.skills import SKILLS
from naughts.arrays._given import GivenBoards
from naughts.position import Position, from_int8
from naughts.simulation import (
    MAX_GAMES,
    batch_size,
    choose_all,
    method_for,
    play_in_turn,
    play_out,
    spread,
)
from naughts.strategies import (
    Strategy,
    as_strategy,
    is_batched,
    is_plain,
    is_simple,
    run_key,
)

_MOVE_BYTES, _COUNTS_BYTES = 2, 3 * 8


def choose_moves(
    boards: AnyBoards,
    strategy: Strategy,
    *,
    k: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Cells:
    """Return the strategy's move on each board, or -1 where the game is over.

    It takes boards as `winners` does, but only those that play can reach. Needs NumPy.

    >>> choose_moves([[[1, 1, 0], [0, -1, 0], [0, 0, 0]]], "medium").tolist()
    [2]
    """

    def choose(first: int, stop: int) -> None:
        some = marks[rows[first:stop]]
        key = run_key(seed, grid, some.ravel().data, strategy) ^ first
        moves[rows[first:stop]] = choose_all(strategy, grid, some, key, threads)

    strategy, seed = as_strategy(strategy, "strategy"), integer_or_none(seed, "seed")
    given, threads = GivenBoards(boards, k), thread_limit(threads)
    grid, (marks, results) = given.grid, given.read_reachable(_MOVE_BYTES)
    moves = np.full(len(marks), -1, np.int16)
    at_once = threads if is_simple(strategy) else 1  # Searches share out each batch.
    for rows in _unfinished(marks, results, by_side=is_batched(strategy)):
        spread(choose, len(rows), batch_size(grid), at_once)
    return moves


def rollouts(
    boards: AnyBoards,
    games: int | float = 1,
    *,
    k: int | None = None,
    x: Strategy = "random",
    o: Strategy = "random",
    seed: int | None = None,
    threads: int | None = None,
) -> Counts:
    """Play games from each board. Return a row for each: X's wins, O's, and the draws.

    It takes boards as `winners` does, but only those that play can reach. Needs NumPy.

    >>> rollouts([Position.parse("XX-/OO-/---")], 100, x="easy").tolist()
    [[100, 0, 0]]
    """
    games = count_between(games, "games", 0, MAX_GAMES)
    seed = integer_or_none(seed, "seed")
    x, o, given = as_strategy(x, "x"), as_strategy(o, "o"), GivenBoards(boards, k)
    grid, threads = given.grid, thread_limit(threads)
    marks, results = given.read_reachable(_COUNTS_BYTES)
    key = run_key(seed, grid, marks.ravel().data, x, o)
    counts = np.zeros((len(marks), 3), np.int64)
    for column, result in enumerate("XOD"):
        counts[results.view(np.uint32) == ord(result), column] = games
    if is_simple(x) and is_simple(o):
        (rows,) = _unfinished(marks, results, by_side=False)
        skills = SKILLS[x], SKILLS[o]
        _add_simple_games(counts, rows, grid, marks, skills, games, key, threads)
        return counts

    size, luck = batch_size(grid, x, o), Random(block_seed(key, 0))
    for mover, rows in enumerate(_unfinished(marks, results, by_side=True)):
        strategies = (o, x) if mover else (x, o)
        if is_plain(x) or is_plain(o):
            for row in rows:
                start = from_int8(grid, marks[row])
                wins = play_in_turn(start, strategies, luck, games)
                won = sum(wins[1::2]), sum(wins[2::2])  # By the mover, and the other.
                counts[row] = won[mover], won[1 - mover], games - sum(won)
            continue
        for first in range(0, total := len(rows) * games, size):
            some = rows[np.arange(first, min(first + size, total)) // games]
            ends, _ = play_out(strategies, grid, marks[some], luck, threads)
            np.add.at(counts, (some, (ends == ord("O")) + 2 * (ends == ord("D"))), 1)
    return counts


def _unfinished(marks: Marks, results: Results, *, by_side: bool) -> list[Array]:
    """Their indexes: all together, or those where X is to move and then the rest."""
    playing = results.view(np.uint32) == ord("-")
    if not by_side:
        return [np.flatnonzero(playing)]
    leads = marks.sum(axis=(1, 2), dtype=np.int8)
    return [np.flatnonzero(playing & (leads == lead)) for lead in (0, 1)]


def _add_simple_games(
    counts: Counts,
    rows: Array,
    grid: Position,
    marks: Marks,
    skills: tuple[int, int],
    games: int,
    key: int,
    threads: int | None,
) -> None:
    """Each round plays a block from every board. Blocks are numbered in that order."""

    def play(first: int, stop: int) -> None:
        while first < stop:
            rounds, place = divmod(first, len(rows))
            some = rows[place : place + stop - first]
            size = min(block_size, games - rounds * block_size)
            found = np.zeros((len(some), 3), np.int64)
            boards, out = marks.take(some, axis=0).ravel().data, found.ravel().data
            kernels.simulation.play_from_each(
                grid, boards, method, skills, key, first, size, out
            )
            with adding:
                counts[some] += found
            first += len(some)

    method, block_size = method_for(grid, skills, games)
    adding, blocks = Lock(), len(rows) * -(-games // block_size)
    spread(play, blocks, max(block_size // max(games, 1), 1), threads)
