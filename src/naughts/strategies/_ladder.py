"""Levels 1 to 10: the engine, made to err as a person does.

A level chooses among the cells that it notices, which are all next to a mark. So what
it overlooks is a threat or a good move, and it never strays into a far corner.
"""

from random import Random
from typing import NamedTuple

from naughts._backend import kernels
from naughts._shared.limit import Limit
from naughts.opponent import advise, searched, searcher_for
from naughts.position import Position, other
from naughts.solver import MAX_SOLVED_CELLS


class Rung(NamedTuple):
    """The share of cells that it notices is a random fraction, to the power `haze`."""

    nodes: int
    haze: float = 0
    care: float = 1  # Its chance of noticing that the other side could win at once.


# `python -m benchmarks.ladder` shows whether the steps are even. The top ones are small
# there, since X's first move decides many games; from an even opening they are not.
LADDER = {
    "1": Rung(20, 34, 0.7),
    "2": Rung(20, 7, 0.79),
    "3": Rung(25, 2.7, 0.87),
    "4": Rung(40, 1.3, 0.93),
    "5": Rung(75, 0.68, 0.97),
    "6": Rung(125, 0.32, 0.99),
    "7": Rung(175, 0.12),
    "8": Rung(390, 0.02),
    "9": Rung(1_200),
    "10": Rung(3_400),
}
_OPENING_HAZE = 1  # At least, while no line has begun, so that games vary.


def rung_move(rung: Rung, position: Position, seconds: float, key: int) -> int:
    haze, limit = rung.haze, Limit(seconds, rung.nodes)
    marks = len(position.marks) - position.marks.count("-")
    if len(position.marks) > MAX_SOLVED_CELLS and marks < 2 * min(position.k - 3, 2):
        haze = max(haze, _OPENING_HAZE)
    if not haze or kernels.core.winning_moves(position, position.to_move):
        return advise(position, limit, key).move

    luck = Random(key)
    threats = kernels.core.winning_moves(position, other(position.to_move))
    if threats and luck.random() < rung.care:
        return luck.choice(threats)
    cells = sorted(_next_to_marks(position).difference(threats)) or threats
    noticed = luck.sample(cells, max(round(len(cells) * luck.random() ** haze), 1))
    return searched(position, limit, key, searcher_for(limit), noticed).move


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
