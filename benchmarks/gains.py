"""Gains over an earlier commit, on one core: python -m benchmarks.gains COMMIT [TEXT]

TEXT picks the jobs whose names hold it. NAUGHTS_SIMD and NAUGHTS_BACKEND reach
both sides. Linux only.
"""

import os
import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import starmap
from statistics import median

import numpy as np

import naughts
from benchmarks.library import name_lists
from benchmarks.measure import (
    Job,
    Timed,
    calls,
    per_second,
    quietly,
    ratio,
    seconds,
    take_turns,
)
from benchmarks.peers.older import CLONE, installed
from naughts import Position


def games_from(position: Position, **strategies: str) -> Job:
    return partial(naughts.simulate, position=position, seed=1, **strategies)


def solving(rows: int, cols: int, k: int) -> tuple[str, Job]:
    job = calls(naughts.solve, Position.empty(rows, cols, k=k))
    return f"`solve`, {rows}×{cols} k={k}", job


def solving_many(size: int, k: int, moves: int) -> tuple[str, Job]:
    """Of 1,000 random games, those that last so many moves."""
    luck, positions = random.Random(1), [Position.empty(size, k=k)] * 1000
    for _ in range(moves):
        positions = [each.play(luck.choice(each.open_slots())) for each in positions]
        positions = [each for each in positions if each.winner() == "-"]
    boards = np.array([np.asarray(position) for position in positions])
    job = calls(partial(naughts.solutions, boards, k=k))
    return f"`solutions`, {size}×{size} k={k}, {moves} moves in", job


SOLVED = [(3, 3, 3), (4, 4, 3), (4, 4, 4), (5, 5, 4), (7, 8, 5), (4, 9, 4)]
SOLVED_IN_BULK = [(3, 3, 3), (4, 4, 4), (5, 4, 4), (5, 4, 10)]
GOMOKU = Position.empty(15, k=5)
JOBS = {
    "`play_games`": quietly(naughts.play_games),
    "`simulate`, 3×3": games_from(Position.empty()),
    "`simulate`, 3×3, two moves in": games_from(Position.parse("-O-/-X-/---")),
    "`simulate`, 6×6 k=4": games_from(Position.empty(6, k=4)),
    "`simulate`, 15×15 k=5": games_from(GOMOKU),
    "`simulate`, `medium`, 15×15 k=5": games_from(GOMOKU, x="medium", o="medium"),
    "`wizards`, 1,000 names": calls(naughts.wizards, *name_lists(1000)),
    **dict(starmap(solving, SOLVED)),
    **dict(starmap(solving_many, SOLVED_IN_BULK)),
}


def serve() -> None:
    """Time the jobs that the other process asks for."""
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    for line in sys.stdin:
        number, n = map(int, line.split())
        print(seconds(list(JOBS.values())[number], n), flush=True)


def server(*path: str) -> Callable[[int, int], Timed]:
    def ask(number: int, n: int) -> Timed:
        print(number, n, file=process.stdin, flush=True)
        return Timed(float(process.stdout.readline()))

    process = subprocess.Popen(
        [sys.executable, "-c", "from benchmarks.gains import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "PYTHONPATH": os.pathsep.join([*path, str(CLONE)])},
    )
    return ask


def main(commit: str, text: str = "") -> None:
    sides = server(), server(installed(commit).name)
    print(f"| job | now | at {commit} | gain |\n| --- | --- | --- | --- |")
    for number, job in enumerate(JOBS):
        if text not in job:
            continue
        now, then = take_turns(*(partial(side, number) for side in sides))
        figures = (per_second(median(rates)) for rates in (now, then))
        print(f"| {job} | {' | '.join(figures)} | {ratio(now, then)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
