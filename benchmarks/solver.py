"""solutions, and solve, analyse and exact_odds on empty grids."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Row, alone, calls, duration, race
from benchmarks.peers import numba_solver
from naughts import Position, analyse, exact_odds, solutions, solve

WITH_PEER = [(3, 3, 3), (4, 4, 3), (4, 4, 4), (4, 5, 4)]
TOO_LARGE_FOR_IT = [
    *((rows, cols, 4) for rows, cols in [(5, 5), (8, 8), (4, 9)]),
    *((rows, cols, 5) for rows, cols in [(7, 7), (7, 8), (8, 8)]),
]


def every_3x3() -> list[Position]:
    found = [Position.empty()]
    for position in found:
        if position.winner() == "-":
            found += {position.play(c) for c in position.open_slots()} - set(found)
    return found


def race_solutions() -> Row:
    positions = every_3x3()
    boards = np.array([np.asarray(position) for position in positions])

    def in_a_loop() -> list[str]:
        return [solve(position).winner for position in positions]

    assert solutions(boards).winners.tolist() == in_a_loop()
    job = "`solutions`, all 5,478 of 3×3"
    ours = calls(partial(solutions, boards, threads=1))
    return race(job, ours, "`solve` in a loop", calls(in_a_loop), figure=duration)


def run() -> Iterator[Row]:
    yield race_solutions()
    for rows, cols, k in WITH_PEER + TOO_LARGE_FOR_IT:
        job, empty = f"`solve`, {rows}×{cols} k={k}", Position.empty(rows, cols, k=k)
        if (rows, cols, k) in WITH_PEER:
            peer = numba_solver.solver(rows, cols, k)
            assert peer() == solve(empty).winner
            ours, theirs = calls(solve, empty), calls(peer)
            yield race(job, ours, "Numba alpha-beta", theirs, figure=duration)
        else:
            yield alone(job, calls(partial(solve, empty, threads=1)))
    hardest = partial(solve, Position.empty(8, k=5), threads=2)
    yield alone("`solve`, 8×8 k=5, two threads", calls(hardest))
    yield alone("`analyse`, 5×5 k=4", calls(analyse, Position.empty(5, k=4)))
    yield alone("`exact_odds`, 5×5 k=4", calls(exact_odds, Position.empty(5, k=4)))
