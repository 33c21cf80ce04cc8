"""Wins that leave the other side no choice, or almost none."""

from naughts._pure.engine.patterns import Grid
from naughts._pure.engine.shapes import FORKS, PREPARES, PRESSES, THREATENS, WINS
from naughts._pure.engine.table import AT_LEAST, MOVE, Table
from naughts._shared.parameters import WIN

SHORT = 3  # The most moves that the exact functions here can look for.
_FIRST_MOVES = {1: WINS, 2: FORKS, 3: PREPARES}  # Of a win in so many.
UNKNOWN = -1
_IDLE_COST, _JUMP_COST = MOVE, 2 * MOVE  # Of a four that makes no three, or lies apart.
_MAX_TRIED = 256  # Moves, which the kernel has room for.


def short_win(grid: Grid, moves: int) -> int | None:
    """A move that wins within this many of the mover's, if there is one. Exact."""
    if grid.mine(WINS):
        return max(grid.mine(WINS), key=grid.luck)
    if moves == 1 or len(grid.theirs(WINS)) > 1:
        return None
    cells = grid.theirs(WINS) or grid.mine(_FIRST_MOVES[moves])
    for cell in sorted(cells, key=grid.luck, reverse=True):
        with grid.trying(cell):
            if must_lose(grid, moves - 1):
                return cell
    return None


def must_lose(grid: Grid, moves: int) -> bool:
    """Whether the other side wins within one or two of its moves. Exact."""
    if grid.mine(WINS):
        return False
    if len(grid.theirs(WINS)) > 1:
        return True
    if moves == 1 or not (grid.theirs(WINS) or grid.is_pressed):
        return False
    for cell in sorted(grid.sensible_moves()):
        with grid.trying(cell):
            if short_win(grid, moves) is None:
                return False
    return True


def short_game(grid: Grid, cell: int) -> int:
    """The moves of both sides to a short win, from this one on; or 0 if there is none.

    The number is odd if the mover wins. Exact.
    """
    if cell in grid.mine(WINS):
        return 1
    with grid.trying(cell):
        for moves in range(1, SHORT + 1):
            if short_win(grid, moves) is not None:
                return 2 * moves
            if moves < SHORT and must_lose(grid, moves):
                return 2 * moves + 1
    return 0


def vcf(grid: Grid, table: Table, depth: int = 0, last: int | None = None) -> int:
    """Victory by continuous fours: a win by one threat after another.

    Returns the moves of both sides to it, or 0 if there is none, or else UNKNOWN. A
    four costs no depth if it makes a three too and builds on the last, as most do in a
    win. The table gets each win, and each failure under the complement of its hash.
    """
    if grid.mine(WINS):
        return 1
    forced = grid.theirs(WINS)
    if len(forced) > 1 or not forced <= grid.mine(THREATENS):
        return 0
    if grid.mine(FORKS) and forced <= grid.mine(FORKS):
        return 3
    if len(grid.moves) + 2 > _MAX_TRIED:
        return 0
    failure, result = ~grid.hash % 2**64, 0 if depth else UNKNOWN
    known = table.find(failure) if depth else None
    if known and (known.depth >= depth or not known.score):
        return known.score
    for cell in sorted(forced or grid.mine(THREATENS if depth else PRESSES)):
        left, moves = depth, UNKNOWN
        if not forced:
            is_apart = last is not None and grid.direction(cell, last) is None
            is_idle = cell not in grid.mine(PRESSES)
            left -= _JUMP_COST * is_apart + _IDLE_COST * is_idle
        if left >= 0:
            with grid.trying(cell), grid.trying(min(grid.theirs(WINS))):
                moves = vcf(grid, table, left, cell)
        if moves > 0:
            table.keep(grid.hash, WIN - moves - 2, AT_LEAST, depth, cell)
            return moves + 2
        result = min(result, moves)
    if depth:
        table.keep(failure, result, 0, depth, None)
    return result
