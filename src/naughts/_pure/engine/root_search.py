"""Where the engine's searches start: for a good move, and for short wins."""

import math
from array import array
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from naughts._pure.core.budget import OutOfNodesError, budget_for
from naughts._pure.core.position import Position
from naughts._pure.engine.alpha_beta import MAX_VCF, Search, Table
from naughts._pure.engine.network import Network
from naughts._pure.engine.patterns import Grid
from naughts._pure.engine.shapes import FORKS, MATTERS, WINS
from naughts._pure.engine.threat_search import SHORT, short_game, short_win, vcf
from naughts._shared.limit import Limit
from naughts._shared.parameters import Margins
from naughts._shared.stopping import Stopped

_GRACE = 0.03  # Seconds past the deadline, rather than overlook a short win.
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
        if (entry := self._table.find(grid.hash)) and entry.move in cells:
            search.move = entry.move
        if is_searched:
            try:
                with suppress(OutOfNodesError, TimeoutError):
                    grid.allow(budget.nodes_left, budget.deadline)
                    search.deepen(hidden)
            except Stopped:  # So that a search with no time can give its move.
                search.keep_root(0, 0)
                raise
        grid.allow(math.inf, budget.deadline + _GRACE)
        move, length = _holding_out(grid, [search.move, *moves])
        return move, length, search.score if is_searched else None


def network_inputs(position: Position) -> tuple[list[int], bytes]:
    """For the tuner: the sensible moves, and the mover's patterns in 16 bits each.

    Those are of the moves, and then of the other cells that matter. There are none if
    the search would not rely on the network here.
    """
    grid = Grid(position, 0)
    grid.allow(math.inf, math.inf)
    if grid.theirs(WINS) or vcf(grid, MAX_VCF):
        return [], b""
    moves = sorted(grid.sensible_moves())
    others = sorted(grid.either(MATTERS).difference(moves))
    rows = (array("H", grid.patterns[grid.mover][cell]) for cell in moves + others)
    return moves, b"".join(rows)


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
