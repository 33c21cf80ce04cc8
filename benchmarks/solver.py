"""solve and exact_odds, on empty grids."""

from collections.abc import Iterator

from benchmarks.measure import Row, alone, calls, duration, race
from benchmarks.peers import numba_solver
from naughts import Position, exact_odds, solve

WITH_PEER = [(3, 3, 3), (4, 4, 3), (4, 4, 4), (4, 5, 4)]
TOO_LARGE_FOR_IT = [(5, 5, 4), (6, 6, 4), (6, 6, 5), (7, 7, 5)]


def run() -> Iterator[Row]:
    for rows, cols, k in WITH_PEER + TOO_LARGE_FOR_IT:
        job, empty = f"`solve`, {rows}×{cols} k={k}", Position.empty(rows, cols, k=k)
        if (rows, cols, k) in WITH_PEER:
            peer = numba_solver.solver(rows, cols, k)
            assert peer() == solve(empty).winner
            ours, theirs = calls(solve, empty), calls(peer)
            yield race(job, ours, "Numba alpha-beta", theirs, figure=duration)
        else:
            yield alone(job, calls(solve, empty))
    yield alone("`exact_odds`, 5×5 k=4", calls(exact_odds, Position.empty(5, k=4)))
