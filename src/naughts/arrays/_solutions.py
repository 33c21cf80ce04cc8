"""The solver's verdict on each of many boards."""

import time
from contextlib import suppress
from dataclasses import dataclass

from naughts._arguments import thread_limit
from naughts._backend import kernels
from naughts._numpy import AnyBoards, Cells, Results, equal_fields, np
from naughts._shared.limit import MAX_NODES, Limit
from naughts.arrays._given import GivenBoards
from naughts.simulation import spread
from naughts.solver import check_solvable, limit_for

_MOVE_BYTES = 2
_CELLS_AT_ONCE = 1 << 12
# Nodes for each question, in rounds, so that no hard board keeps an easy one waiting.
# From 2**12 on, a power of two changes none of the solver's moves.
_BUDGETS = 1 << 12, 1 << 16, MAX_NODES


@dataclass(frozen=True, eq=False)
class Solutions:
    """The results of `solutions`.

    `winners` has each board's 'X', 'O' or 'D', or '?' if time ran out. `moves` has a
    cell that achieves it, or -1 if there is none.
    """

    __module__ = "naughts.arrays"  # So that a pickle names nothing private.

    winners: Results
    moves: Cells

    __eq__ = equal_fields


def solutions(
    boards: AnyBoards,
    *,
    k: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Solutions:
    """Return what `solve` would for each board, within `timeout` seconds in all.

    It takes boards as `winners` does, but only those that play can reach. Needs NumPy.

    >>> found = solutions([Position.parse("-O-/-X-/---"), Position.empty()])
    >>> found.winners.tolist(), found.moves.tolist()
    (['X', 'D'], [0, 4])
    """

    def solve(first: int, last: int) -> None:
        some = rows[first:last]
        found, cells = codes[some], moves[some]
        try:
            unsolved = marks.take(some, axis=0).ravel().data
            left = Limit(limit.seconds, nodes).left(start)
            kernels.solver.solve_boards(
                given.grid, unsolved, left, found.data, cells.data
            )
        finally:
            codes[some], moves[some] = found, cells

    start, limit, given = time.monotonic(), limit_for(timeout), GivenBoards(boards, k)
    threads = thread_limit(threads)
    if len(given):
        check_solvable(given.grid, "solutions")
    marks, results = given.read_reachable(_MOVE_BYTES)
    codes, moves = results.view(np.uint32), np.full(len(marks), -1, np.int16)
    codes[codes == ord("-")] = ord("?")
    with suppress(TimeoutError):
        for nodes in _BUDGETS:
            rows, are_slow = np.flatnonzero(codes == ord("?")), nodes > _BUDGETS[0]
            size = 1 if are_slow else _CELLS_AT_ONCE // len(given.grid.marks)
            spread(solve, len(rows), size, threads, are_slow=are_slow)
    return Solutions(results, moves)
