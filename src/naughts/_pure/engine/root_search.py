"""Where the engine's searches start: for a good move, and for short wins."""

import math
import time
from array import array
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from naughts._pure.core.budget import Budget, OutOfNodesError, budget_for
from naughts._pure.core.position import Position
from naughts._pure.engine.alpha_beta import Search
from naughts._pure.engine.network import Network
from naughts._pure.engine.patterns import Grid
from naughts._pure.engine.shapes import FORKS, WINS
from naughts._pure.engine.table import MOVE, Table
from naughts._pure.engine.threat_search import (
    SHORT,
    UNKNOWN,
    short_game,
    short_win,
    vcf,
)
from naughts._shared.limit import Limit
from naughts._shared.parameters import SURE, Margins
from naughts._shared.stopping import Stopped

_GRACE = 0.03  # Seconds past the deadline, rather than overlook a short win.
_FEW_NODES, _MAX_FOURS_NODES = 1_000, 50_000
_network = lru_cache(1)(Network)


class Searcher:
    """It keeps its table from move to move, so it serves one grid and one thread."""

    def __init__(self, weights: bytes, margins: Margins, slots: int) -> None:
        self._network, self._margins = _network(weights), margins
        self._table = Table(slots)

    def find_move(
        self, position: Position, key: int, limit: Limit, among: Collection[int] = ()
    ) -> tuple[int | None, int, int | None]:
        """Return a move, its short_game or else 0, and the search's score.

        The move is None if no cell matters yet, and the score if there was no choice to
        search. The key decides between equal moves. Given open cells to choose `among`,
        none of which wins at once, it searches even one.
        """
        budget, grid = budget_for(limit), Grid(position, key)
        self._table.age += 1
        with suppress(TimeoutError):
            grid.allow(math.inf, budget.deadline + _GRACE)
            for length in range(1, SHORT + 1):
                if not among and (win := short_win(grid, length)) is not None:
                    return win, 2 * length - 1, None

        cells = set(among) or grid.sensible_moves()
        is_searched = bool(among) or len(cells) > 1
        if not (cells := cells or grid.theirs(FORKS)):
            return None, 0, None
        hidden = self._network.hidden(grid)
        surprises = self._network.surprises(grid, hidden, cells)
        moves = sorted(cells, key=lambda c: (-surprises[c], grid.luck(c)), reverse=True)
        search = Search(grid, self._network, self._margins, self._table, set(among))
        search.move, search.score = moves[0], self._network.estimate(hidden)
        search.recall(cells)
        if is_searched:
            try:
                if search.score <= SURE:
                    self._seek_fours(grid, budget)
                    search.recall(cells)
                with suppress(OutOfNodesError, TimeoutError):
                    grid.allow(budget.nodes_left, budget.deadline)
                    search.deepen(hidden)
            except Stopped:  # So that a search with no time can give its move.
                search.keep_root(0, 0)
                raise
        grid.allow(math.inf, budget.deadline + _GRACE)
        move, length = _holding_out(grid, [search.move, *moves])
        return move, length, search.score if is_searched else None

    def network_inputs(self, position: Position) -> tuple[list[int], bytes]:
        """For the tuner: the sensible moves, and every cell's patterns for the mover.

        There are none if the search would not rely on the network here.
        """
        grid = Grid(position, 0)
        grid.allow(math.inf, math.inf)
        if grid.theirs(WINS) or vcf(grid, self._table) > 0:
            return [], b""
        rows = (array("H", patterns) for patterns in grid.patterns[grid.mover])
        return sorted(grid.sensible_moves()), b"".join(rows)

    def _seek_fours(self, grid: Grid, budget: Budget) -> None:
        """Try ever less likely runs of fours, on up to half of any but a few nodes."""
        nodes = min(budget.nodes_left - _FEW_NODES, 2 * _MAX_FOURS_NODES) // 2
        if nodes > 0:
            grid.allow(nodes, (time.monotonic() + budget.deadline) / 2)
            with suppress(OutOfNodesError, TimeoutError):
                depth = 0
                while vcf(grid, self._table, depth) == UNKNOWN:
                    depth += MOVE
            budget.nodes_left -= nodes - grid.budget.nodes_left


def short_games(position: Position, cells: list[int], limit: Limit) -> dict[int, int]:
    """Return the short_game of each cell that has one, as far as time allows."""
    budget, grid, lengths = budget_for(limit), Grid(position, 0), {}
    grid.allow(math.inf, budget.deadline)
    with suppress(TimeoutError):
        for cell in cells:
            if length := short_game(grid, cell):
                lengths[cell] = length
    return lengths


def _holding_out(grid: Grid, moves: list[int]) -> tuple[int, int]:
    """The first move that is no short loss, or else the one that loses latest."""
    best, longest = moves[0], 0
    for move in moves:
        try:
            length = short_game(grid, move)
        except TimeoutError:
            return move, 0
        if not length or length % 2:
            return move, length
        if length > longest:
            best, longest = move, length
    return best, longest
