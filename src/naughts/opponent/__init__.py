"""A good move on any grid, within a budget."""

import contextlib
import math
import time
from typing import NamedTuple

from naughts import _backend, solver
from naughts._checks import duration, integer_between
from naughts._seeds import key_of, seed_or_new
from naughts.opponent._tree import TreeSearch
from naughts.position import Position, as_position, other

__all__ = ["best_move"]

_ALWAYS_SOLVED = 9  # Open cells: so few take milliseconds, even in pure Python.
_NODES_PER_PLAYOUT = 4
# Too few to fill either backend's table, so both give up at the very same node.
_MAX_NODES = 2_000_000
_MAX_PLAYOUTS = 10**18


class Advice(NamedTuple):
    move: int
    proven: str | None  # The result under perfect play, if the search proved it.


def best_move(
    position: Position,
    *,
    seconds: float = 1.0,
    playouts: int | None = None,
    seed: int | None = None,
) -> int:
    """Return the solver's move if that fits the budget, or else a tree search's.

    With `playouts` the clock is ignored, and then one `seed` gives one move.
    """
    position = as_position(position)
    seconds = duration(seconds, "seconds")
    if playouts is not None:
        playouts = integer_between(playouts, "playouts", 1, _MAX_PLAYOUTS)
        seconds = math.inf
    elif seconds == math.inf:
        raise ValueError("seconds must be finite")
    seed = seed_or_new(seed)
    if position.winner() != "-":
        raise ValueError("the game is over")
    return advise(position, seconds, seed, playouts, prove_blocks=False).move


def advise(
    position: Position,
    seconds: float,
    seed: int,
    playouts: int | None = None,
    *,
    prove_blocks: bool,
) -> Advice:
    """Choose a move before the seconds or the playouts run out.

    A forced block is made at once, unless its result is wanted.
    """
    start = time.monotonic()
    if wins := _backend.tactics.winning_moves(position, position.to_move):
        return Advice(wins[0], position.to_move)
    threats = _backend.tactics.winning_moves(position, other(position.to_move))
    if len(threats) > 1:
        return Advice(threats[0], other(position.to_move))

    max_nodes = solver.NO_NODE_LIMIT
    if playouts is not None:
        max_nodes = min(_NODES_PER_PLAYOUT * playouts, _MAX_NODES)
    if len(position.marks) <= solver.MAX_CELLS and (prove_blocks or not threats):
        budget = max_nodes, start + seconds / 2
        if position.marks.count("-") <= _ALWAYS_SOLVED:
            budget = solver.NO_NODE_LIMIT, math.inf
        with contextlib.suppress(TimeoutError):
            result, move = solver.prove(position, *budget)
            return Advice(move, result)
    if threats:
        return Advice(threats[0], None)

    # The last few percent of the time go on freeing the tree.
    search = TreeSearch(key_of(seed), playouts or math.inf, start + 0.97 * seconds)
    return Advice(search.choose(position), None)
