"""What the solver and the search's table get, out of a Limit."""

import math
from typing import TypeAlias

from naughts._backend import kernels
from naughts._shared.limit import UNLIMITED, Limit
from naughts._shared.parameters import Margins, weights
from naughts.position import Position

Searcher: TypeAlias = kernels.engine.Searcher

_ALWAYS_SOLVED = 9  # Open cells: so few take milliseconds, even in pure Python.
# The search's nodes for each that one of the solver's questions may take. The most is
# too few to fill either backend's table, so both give up at the very same node.
_NODES_PER_SOLVER_NODE, _MAX_SOLVER_NODES = 5, 200_000
# A table larger than a search can use would take longer to touch than it saves.
_SLOTS_PER_SECOND, _MAX_SLOTS = 500_000, 1_000_000
_SOLVER_SHARE = 0.5  # Of the time.


def solver_limit(limit: Limit, position: Position, moves: int = 1) -> Limit:
    """For a question about each of so many moves."""
    if position.marks.count("-") <= _ALWAYS_SOLVED:
        return UNLIMITED
    if (nodes := limit.nodes) is not None:
        nodes = max(min(nodes // _NODES_PER_SOLVER_NODE, _MAX_SOLVER_NODES) // moves, 1)
    return Limit(_SOLVER_SHARE * limit.seconds, nodes, limit.memory)


def searcher_for(limit: Limit) -> Searcher:
    nodes = math.inf if limit.nodes is None else limit.nodes
    slots = min(nodes / 2, limit.seconds * _SLOTS_PER_SECOND, _MAX_SLOTS)
    return new_searcher(1 + int(slots))


def new_searcher(slots: int) -> Searcher:
    return kernels.engine.Searcher(weights(), Margins(), slots)
