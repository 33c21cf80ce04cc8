"""A good move on any grid, within a budget."""

import math
import time
from typing import NamedTuple

from naughts._backend import kernels
from naughts._checks import count_between, duration
from naughts._pure.engine.parameters import Margins, weights
from naughts._seeds import key_for
from naughts.position import Position, given_position, other
from naughts.solver import MAX_SOLVED_CELLS, NO_NODE_LIMIT

__all__ = ["best_move"]

ALWAYS_SOLVED = 9  # Open cells: so few take milliseconds, even in pure Python.
_MAX_PLAYOUTS = 10**18
_NODES_PER_PLAYOUT = 10
# For each of the solver's questions. The most is too few to fill either backend's
# table, so both give up at the very same node.
_SOLVER_NODES_PER_PLAYOUT, _MAX_SOLVER_NODES = 2, 200_000
# A table larger than a search can use would take longer to touch than it saves.
_SLOTS_PER_SECOND, _MAX_SLOTS = 500_000, 1_000_000
_SOLVER_SHARE = 0.5  # Of the time.
_SEARCH_SHARE = 0.98  # The rest goes on checking the move.


class Advice(NamedTuple):
    move: int
    proven: str | None  # The result under perfect play, if the search proved it.


def best_move(
    position: Position,
    *,
    seconds: float = 1.0,
    playouts: int | float | None = None,
    seed: int | None = None,
) -> int:
    """Return the solver's move if that fits the budget, or else the best one found.

    With `playouts` the clock is ignored, and then one `seed` gives one move.

    >>> best_move(Position.parse("XX-/-O-/---"))
    2
    """
    position = given_position(position)
    seconds = duration(seconds, "seconds")
    if playouts is not None:
        playouts = count_between(playouts, "playouts", 1, _MAX_PLAYOUTS)
        seconds = math.inf
    elif seconds == math.inf:
        raise ValueError("seconds must be finite")
    key = key_for(seed)
    if position.winner() != "-":
        raise ValueError("the game is over")
    return advise(position, seconds, key, playouts, prove_blocks=False).move


def advise(
    position: Position,
    seconds: float,
    key: int,
    playouts: int | None = None,
    *,
    prove_blocks: bool,
    searcher: kernels.root_search.Searcher | None = None,
) -> Advice:
    """Choose a move before the seconds or the playouts run out.

    The key's 64 random bits decide among equal moves. A forced block is made at once,
    unless its result is wanted. A searcher that is given brings its table.
    """
    start, me, you = time.monotonic(), position.to_move, other(position.to_move)
    if wins := kernels.tactics.winning_moves(position, me):
        return Advice(_any_of(wins, key), me)
    threats = kernels.tactics.winning_moves(position, you)
    if len(threats) > 1:
        return Advice(_any_of(threats, key), you)
    if threats and not prove_blocks:
        return Advice(threats[0], None)

    is_small = len(position.marks) <= MAX_SOLVED_CELLS
    deadline = start + _SOLVER_SHARE * seconds
    if is_small and (proved := _solved(position, deadline, playouts, key)):
        return proved

    nodes = min(_NODES_PER_PLAYOUT * (playouts or _MAX_PLAYOUTS), NO_NODE_LIMIT)
    slots = 1 + int(min(nodes / 2, seconds * _SLOTS_PER_SECOND, _MAX_SLOTS))
    move, moves_left, _ = (searcher or new_searcher(slots)).find_move(
        position, key, nodes, start + _SEARCH_SHARE * seconds
    )
    if move is None:
        return Advice(_opening(position, key), None)
    return Advice(move, (me if moves_left % 2 else you) if moves_left else None)


def new_searcher(slots: int) -> kernels.root_search.Searcher:
    return kernels.root_search.Searcher(weights(), Margins(), slots)


def _solved(
    position: Position, deadline: float, playouts: int | None, key: int
) -> Advice | None:
    nodes = NO_NODE_LIMIT
    if position.marks.count("-") <= ALWAYS_SOLVED:
        deadline = math.inf
    elif playouts:
        nodes = min(_SOLVER_NODES_PER_PLAYOUT * playouts, _MAX_SOLVER_NODES)
    try:
        found = kernels.proofs.solve(position, key, nodes, deadline)
    except TimeoutError:
        return None
    return found and Advice(found[1], found[0])


def _opening(position: Position, key: int) -> int:
    """While no line is near enough to search for: the most central of the busiest."""

    def distance(cell: int) -> int:
        row, col = divmod(cell, position.cols)
        return (2 * row + 1 - position.rows) ** 2 + (2 * col + 1 - position.cols) ** 2

    cells = kernels.tactics.busiest_cells(position)
    nearest = min(map(distance, cells))
    return _any_of([cell for cell in cells if distance(cell) == nearest], key)


def _any_of(cells: list[int], key: int) -> int:
    """To seed a Random would take as long as `hard` searches, and hold the GIL."""
    return cells[key % len(cells)]
