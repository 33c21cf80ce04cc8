"""Levels 1 to 10: the engine, made to err as a person does.

A level chooses among the cells that it notices, which are all next to a mark. So what
it overlooks is a threat or a good move, and it never strays into a far corner.
"""

import time
from random import Random
from typing import NamedTuple

from naughts._backend import kernels
from naughts.opponent import Effort, advise, searched
from naughts.position import Position, other
from naughts.solver import MAX_SOLVED_CELLS


class Rung(NamedTuple):
    """The share of cells that it notices is a random fraction, to the power `haze`."""

    nodes: int
    haze: float = 0
    care: float = 1  # Its chance of noticing that the other side could win at once.


# `python -m benchmarks.ladder` shows whether the steps are even.
LADDER = {
    "1": Rung(20, 50, 0.7),
    "2": Rung(20, 8.7, 0.78),
    "3": Rung(20, 3.4, 0.85),
    "4": Rung(30, 1.7, 0.91),
    "5": Rung(50, 0.96, 0.95),
    "6": Rung(100, 0.5, 0.98),
    "7": Rung(200, 0.2),
    "8": Rung(650, 0.04),
    "9": Rung(2_000),
    "10": Rung(10_000),
}
_OPENING_HAZE = 1  # At least, while no line has begun, so that games vary.


def rung_move(rung: Rung, position: Position, seconds: float, key: int) -> int:
    haze, effort = rung.haze, Effort(seconds, rung.nodes)
    marks = len(position.marks) - position.marks.count("-")
    if len(position.marks) > MAX_SOLVED_CELLS and marks < 2 * min(position.k - 3, 2):
        haze = max(haze, _OPENING_HAZE)
    if not haze or kernels.tactics.winning_moves(position, position.to_move):
        return advise(position, effort, key).move

    luck = Random(key)
    threats = kernels.tactics.winning_moves(position, other(position.to_move))
    if threats and luck.random() < rung.care:
        return luck.choice(threats)
    cells = sorted(_next_to_marks(position).difference(threats)) or threats
    noticed = luck.sample(cells, max(round(len(cells) * luck.random() ** haze), 1))
    deadline, searcher = time.monotonic() + seconds, effort.searcher()
    return searched(position, rung.nodes, deadline, key, searcher, noticed).move


def _next_to_marks(position: Position) -> set[int]:
    """Open cells. On an empty grid, those around the centre."""
    rows, cols, marks = position.rows, position.cols, position.marks
    places = [divmod(cell, cols) for cell, mark in enumerate(marks) if mark != "-"]
    return {
        r * cols + c
        for row, col in places or [(rows // 2, cols // 2)]
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
        if marks[r * cols + c] == "-"
    }
