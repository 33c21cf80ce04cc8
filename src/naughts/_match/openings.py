"""Even openings for Gomoku, where the first player wins from the empty grid."""

from naughts.position import Position, emptied, positions_along

_SIDE = 15
_MOVES = (  # On 15x15. docs/strength.md says how even they are.
    (130, 158, 66, 129), (82, 80, 157, 124), (100, 112, 141, 98), (129, 130, 65, 98),
    (142, 126, 70, 81), (85, 127, 111, 142), (70, 96, 65, 125), (145, 126, 66, 129),
    (129, 83, 66, 84), (96, 160, 130, 159),
)  # fmt: skip


def even_openings(grid: Position) -> list[Position]:
    """Those that suit the grid, if any. A larger one has them at its centre."""
    top, left = (grid.rows - _SIDE) // 2, (grid.cols - _SIDE) // 2
    if grid.k != 5 or min(top, left) < 0:
        return []
    cells = [(top + c // _SIDE) * grid.cols + left + c % _SIDE for c in range(_SIDE**2)]
    return [positions_along(emptied(grid), (cells[c] for c in m))[-1] for m in _MOVES]
