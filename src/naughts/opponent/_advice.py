"""One move and what is known of it, from the rules, the solver or the search."""

import math
import time
from collections.abc import Collection
from typing import NamedTuple, TypeAlias

from naughts._arguments import count_between, duration
from naughts._backend import kernels
from naughts._shared.parameters import SCORE_UNIT, SURE, WIN, Margins, weights
from naughts.position import Position, other
from naughts.solver import MAX_SOLVED_CELLS, NO_NODE_LIMIT

Searcher: TypeAlias = kernels.root_search.Searcher

ALWAYS_SOLVED = 9  # Open cells: so few take milliseconds, even in pure Python.
MAX_NODES = 10**18
_ALL_BUT_SURE = 0.999  # The highest chance that is not a proof.
# The factor by which a score overstates the log of the odds, as measured in self-play.
# `python -m benchmarks.calibration` shows whether it is right.
_OVERCONFIDENCE = 1.5
# The search's nodes for each that one of the solver's questions may take. The most is
# too few to fill either backend's table, so both give up at the very same node.
_NODES_PER_SOLVER_NODE, _MAX_SOLVER_NODES = 5, 200_000
# A table larger than a search can use would take longer to touch than it saves.
_SLOTS_PER_SECOND, _MAX_SLOTS = 500_000, 1_000_000
_SOLVER_SHARE = 0.5  # Of the time.
_SEARCH_SHARE = 0.98  # The rest goes on checking the move.


class Effort(NamedTuple):
    """What a search may spend. It stops when either runs out."""

    seconds: float = math.inf
    nodes: int | None = None

    @classmethod
    def asked_for(cls, seconds: float, nodes: float | None) -> "Effort":
        """From a user's arguments, where nodes take the clock's place."""
        seconds = duration(seconds, "seconds")
        if nodes is not None:
            return cls(nodes=count_between(nodes, "nodes", 1, MAX_NODES))
        if seconds == math.inf:
            raise ValueError("seconds must be finite")
        return cls(seconds)

    def for_solver(self, position: Position, moves: int = 1) -> tuple[int, float]:
        """The nodes for a question about each of so many moves, and the deadline."""
        if position.marks.count("-") <= ALWAYS_SOLVED:
            return NO_NODE_LIMIT, math.inf
        deadline = time.monotonic() + _SOLVER_SHARE * self.seconds
        if self.nodes is None:
            return NO_NODE_LIMIT, deadline
        nodes = min(self.nodes // _NODES_PER_SOLVER_NODE, _MAX_SOLVER_NODES)
        return max(nodes // moves, 1), deadline

    def times(self, factor: int) -> "Effort":
        nodes = self.nodes and min(self.nodes * factor, MAX_NODES)
        return Effort(self.seconds * factor, nodes)

    def searcher(self) -> Searcher:
        nodes = math.inf if self.nodes is None else self.nodes
        slots = min(nodes / 2, self.seconds * _SLOTS_PER_SECOND, _MAX_SLOTS)
        return new_searcher(1 + int(slots))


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


def new_searcher(slots: int) -> Searcher:
    return kernels.root_search.Searcher(weights(), Margins(), slots)


def advise(
    position: Position,
    effort: Effort,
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
    if wins := kernels.tactics.winning_moves(position, me):
        return proved(position, _any_of(wins, key), me, 1)
    threats = kernels.tactics.winning_moves(position, you)
    if len(threats) > 1:
        return proved(position, _any_of(threats, key), you, 2)
    if threats and not must_judge:
        return Advice(threats[0])
    is_small = len(position.marks) <= MAX_SOLVED_CELLS
    if is_small and (solved := _solved(position, effort, key)):
        return solved

    searcher = searcher or effort.searcher()
    deadline = start + _SEARCH_SHARE * effort.seconds
    advice = searched(position, effort.nodes, deadline, key, searcher)
    if must_judge and math.isnan(advice.chance):
        return searched(position, effort.nodes, deadline, key, searcher, [advice.move])
    return advice


def searched(
    position: Position,
    nodes: int | None,
    deadline: float,
    key: int,
    searcher: Searcher,
    among: Collection[int] = (),
) -> Advice:
    """By the search alone. No cell that it may choose `among` must win at once."""
    nodes = NO_NODE_LIMIT if nodes is None else nodes
    move, length, score = searcher.find_move(position, key, nodes, deadline, among)
    if move is None:
        return Advice(_opening(position, key))
    if score is not None and abs(score) > SURE:
        length = length or WIN - abs(score)
    if length:
        winner = position.to_move if length % 2 else other(position.to_move)
        return proved(position, move, winner, length)
    return Advice(move) if score is None else Advice(move, _chance(score))


def _any_of(cells: list[int], key: int) -> int:
    """To seed a Random would take as long as `hard` searches, and hold the GIL."""
    return cells[key % len(cells)]


def _chance(score: int) -> float:
    """Rounded, so that it does not depend on the platform's tanh."""
    chance = (1 + math.tanh(score / (_OVERCONFIDENCE * SCORE_UNIT) / 2)) / 2
    return round(min(max(chance, 1 - _ALL_BUT_SURE), _ALL_BUT_SURE), 3)


def _solved(position: Position, effort: Effort, key: int) -> Advice | None:
    try:
        found = kernels.proofs.solve(position, key, *effort.for_solver(position))
    except TimeoutError:
        return None
    return found and proved(position, found[1], found[0], found[2])


def _opening(position: Position, key: int) -> int:
    """While no line is near enough to search for: the most central of the busiest."""

    def distance(cell: int) -> int:
        row, col = divmod(cell, position.cols)
        return (2 * row + 1 - position.rows) ** 2 + (2 * col + 1 - position.cols) ** 2

    cells = kernels.tactics.busiest_cells(position)
    nearest = min(map(distance, cells))
    return _any_of([cell for cell in cells if distance(cell) == nearest], key)
