"""One move and what is known of it, from the rules, the solver or the search."""

import math
import time
from collections.abc import Collection
from typing import NamedTuple

from naughts._backend import kernels
from naughts._shared.limit import MAX_NODES, Limit
from naughts._shared.parameters import SCORE_UNIT, SURE, WIN
from naughts.opponent._resources import Searcher, searcher_for, solver_limit
from naughts.position import Position, other
from naughts.solver import MAX_SOLVED_CELLS

_ALL_BUT_SURE = 0.999  # The highest chance that is not a proof.
# Where a side has room to come back, a score overstates the log of the odds, by up to
# this factor. `python -m benchmarks.calibration` shows whether these are right.
_MAX_OVERCONFIDENCE, _CRAMPED_CELLS = 1.5, 100
_SEARCH_SHARE = 0.98  # The rest goes on checking the move.


class Advice(NamedTuple):
    """A Candidate without its line. The chance is NaN if the move was not judged."""

    move: int
    chance: float = math.nan
    winner: str | None = None
    moves_left: int | None = None

    @property
    def merit(self) -> tuple[float, float]:
        """Greater for a better move: of wins the sooner, and of losses the later."""
        return self.chance, (0.5 - self.chance) * (self.moves_left or MAX_NODES)


def proved(position: Position, move: int, winner: str, length: int | None) -> Advice:
    chance = 0.5 if winner == "D" else float(winner == position.to_move)
    return Advice(move, chance, winner, length)


def advise(
    position: Position,
    limit: Limit,
    key: int,
    searcher: Searcher | None = None,
    *,
    must_judge: bool = False,
) -> Advice:
    """Choose a move. One that needs no search is made at once, unless it must judge.

    The key's 64 random bits decide among equal moves. A searcher that is given brings
    its table.
    """
    start, me, you = time.monotonic(), position.to_move, other(position.to_move)
    if wins := kernels.core.winning_moves(position, me):
        return proved(position, _any_of(wins, key), me, 1)
    threats = kernels.core.winning_moves(position, you)
    if len(threats) > 1:
        return proved(position, _any_of(threats, key), you, 2)
    if threats and not must_judge:
        return Advice(threats[0])
    is_small = len(position.marks) <= MAX_SOLVED_CELLS
    if is_small and (solved := _solved(position, limit, key)):
        return solved

    searcher = searcher or searcher_for(limit)
    advice = searched(position, limit.left(start, _SEARCH_SHARE), key, searcher)
    if must_judge and math.isnan(advice.chance):
        left = limit.left(start, _SEARCH_SHARE)
        return searched(position, left, key, searcher, [advice.move])
    return advice


def searched(
    position: Position,
    limit: Limit,
    key: int,
    searcher: Searcher,
    among: Collection[int] = (),
) -> Advice:
    """By the search alone. No cell that it may choose `among` must win at once."""
    move, length, score = searcher.find_move(position, key, limit, among)
    if move is None:
        return Advice(_opening(position, key))
    if score is not None and abs(score) > SURE:
        length = length or WIN - abs(score)
    if length:
        winner = position.to_move if length % 2 else other(position.to_move)
        return proved(position, move, winner, length)
    return Advice(move) if score is None else Advice(move, _chance(score, position))


def _any_of(cells: list[int], key: int) -> int:
    """To seed a Random would take as long as `hard` searches, and hold the GIL."""
    return cells[key % len(cells)]


def _chance(score: int, position: Position) -> float:
    """Rounded, so that it does not depend on the platform's tanh."""
    factor = min(max(len(position.marks) / _CRAMPED_CELLS, 1), _MAX_OVERCONFIDENCE)
    chance = (1 + math.tanh(score / (factor * SCORE_UNIT) / 2)) / 2
    return round(min(max(chance, 1 - _ALL_BUT_SURE), _ALL_BUT_SURE), 3)


def _solved(position: Position, limit: Limit, key: int) -> Advice | None:
    try:
        found = kernels.solver.solve(position, key, solver_limit(limit, position))
    except TimeoutError:
        return None
    return found and proved(position, found[1], found[0], found[2])


def _opening(position: Position, key: int) -> int:
    """While no line is near enough to search for: the most central of the busiest."""

    def distance(cell: int) -> int:
        row, col = divmod(cell, position.cols)
        return (2 * row + 1 - position.rows) ** 2 + (2 * col + 1 - position.cols) ** 2

    cells = kernels.core.busiest_cells(position)
    nearest = min(map(distance, cells))
    return _any_of([cell for cell in cells if distance(cell) == nearest], key)
