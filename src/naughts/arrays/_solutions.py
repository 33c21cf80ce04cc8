"""The solver's verdict on each of many boards."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from naughts._arguments import thread_limit
from naughts._backend import kernels
from naughts._numpy import AnyBoards, Cells, Results, equal_fields, np
from naughts._shared.limit import Limit
from naughts.arrays._given import GivenBoards
from naughts.position import Position
from naughts.simulation import spread
from naughts.solver import QUICK, check_solvable, limit_for, long_solve

_MOVE_BYTES = 2
_CELLS_AT_ONCE = 1 << 12
_TURN = 1  # Seconds for each hard board, before any may use up the timeout.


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
            left = Limit(limit.seconds, QUICK.nodes).left(start)
            kernels.solver.solve_boards(
                given.grid, unsolved, left, found.data, cells.data
            )
        finally:
            codes[some], moves[some] = found, cells

    def solve_long(seconds: float, first: int, last: int) -> None:
        for row in rows[first:last]:
            position = Position.parse(marks[row], k=given.grid.k)
            left = Limit(min(seconds, limit.left(start).seconds))
            with suppress(TimeoutError):
                winner, moves[row] = long_solve(position, left, threads=1)
                codes[row] = ord(winner)

    start, limit, given = time.monotonic(), limit_for(timeout), GivenBoards(boards, k)
    threads = thread_limit(threads)
    if len(given):
        check_solvable(given.grid, "solutions")
    marks, results = given.read_reachable(_MOVE_BYTES)
    codes, moves = results.view(np.uint32), np.full(len(marks), -1, np.int16)
    codes[codes == ord("-")] = ord("?")
    with suppress(TimeoutError):
        rows = np.flatnonzero(codes == ord("?"))
        spread(solve, len(rows), _CELLS_AT_ONCE // len(given.grid.marks), threads)
        for seconds in [limit.seconds] if timeout is None else [_TURN, limit.seconds]:
            rows = np.flatnonzero(codes == ord("?"))
            spread(partial(solve_long, seconds), len(rows), 1, threads, are_slow=True)
    return Solutions(results, moves)
