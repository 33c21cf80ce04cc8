"""solve, analyse and exact_odds, on empty grids."""

from collections.abc import Iterator

from benchmarks.measure import Row, alone, calls, duration, race
from benchmarks.peers import numba_solver
from naughts import Position, analyse, exact_odds, solve

WITH_PEER = [(3, 3, 3), (4, 4, 3), (4, 4, 4), (4, 5, 4)]
TOO_LARGE_FOR_IT = [
    *((rows, cols, 4) for rows, cols in [(5, 5), (6, 7), (8, 8), (4, 8), (4, 9)]),
    *((rows, cols, 5) for rows, cols in [(6, 6), (7, 7), (7, 8)]),
]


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
    yield alone("`analyse`, 5×5 k=4", calls(analyse, Position.empty(5, k=4)))
    yield alone("`exact_odds`, 5×5 k=4", calls(exact_odds, Position.empty(5, k=4)))
