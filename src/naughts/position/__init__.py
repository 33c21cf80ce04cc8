"""The rules of the game, on any grid."""

from naughts.position._grid import MAX_SIDE, MIN_SIDE
from naughts.position._lines import check_reachable, possible_lines, winning_cells
from naughts.position._position import (
    Position,
    as_int8,
    as_position,
    as_start,
    emptied,
    from_int8,
    given_position,
    other,
    positions_along,
    with_marks,
)
from naughts.position._symmetry import first_alike

__all__ = ["Position"]
