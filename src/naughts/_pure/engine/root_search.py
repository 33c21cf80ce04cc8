"""Where the engine's searches start: for a good move, and for short wins."""

import math
from contextlib import suppress

from naughts._pure.core.budget import OutOfNodesError
from naughts._pure.core.position import Position
from naughts._pure.engine.alpha_beta import Search
from naughts._pure.engine.patterns import Grid
from naughts._pure.engine.shapes import FORKS
from naughts._pure.engine.threat_search import SHORT, short_game, short_win

_GRACE = 0.03  # Seconds past the deadline, rather than overlook a short win.


def find_move(
    position: Position, key: int, slots: int, max_nodes: int, deadline: float
) -> tuple[int | None, int]:
    """Return a move, or None if no cell matters yet, and its short_game or else 0.

    The search has a table of this many slots. The key decides between equal moves.
    """
    grid = Grid(position, key)
    with suppress(TimeoutError):
        grid.allow(math.inf, deadline + _GRACE)
        for length in range(1, SHORT + 1):
            if (win := short_win(grid, length)) is not None:
                return win, 2 * length - 1

    cells = grid.sensible_moves() or grid.theirs(FORKS)
    moves = sorted(cells, key=lambda c: (grid.promise(c), grid.luck(c)), reverse=True)
    if not moves:
        return None, 0
    if len(moves) > 1:
        with suppress(OutOfNodesError, TimeoutError):
            grid.allow(max_nodes, deadline)
            Search(grid, slots).improve(moves)
    grid.allow(math.inf, deadline + _GRACE)
    return _holding_out(grid, moves)


def short_games(
    position: Position, cells: list[int], deadline: float
) -> dict[int, int]:
    """Return the short_game of each cell that has one, as far as time allows."""
    grid, lengths = Grid(position, 0), {}
    grid.allow(math.inf, deadline)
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
            return move, 0
        if length > longest:
            best, longest = move, length
    return best, longest
