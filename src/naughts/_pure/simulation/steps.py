"""A move in each of many games, on NumPy's arrays.

A board has two views: the mover's and the other side's. In each, that side's marks are
1 and its rival's -1. So to negate them passes the turn, which the caller has done.
"""

from naughts._numpy import Array, np
from naughts._pure.core.position import Position
from naughts._pure.simulation.winners import find_winners


def step_boards(
    grid: Position,
    start: tuple[Array, Array] | None,
    views: Array,
    legal: Array,
    moves: Array,
    out: tuple[Array, Array, Array],
) -> int | None:
    """Return the first board whose move is illegal. Ended games go to any `start`.

    `out` has room for the rewards, for which games are done, and for the winners.
    """
    (rewards, done, winners), playing = out, legal.any(axis=1)
    chosen = legal & (np.arange(legal.shape[1]) == moves[:, None])
    if (illegal := playing & ~chosen.any(axis=1)).any():
        return int(illegal.argmax())
    views[:, 0][chosen], views[:, 1][chosen], legal[chosen] = -1, 1, False
    views[~playing] *= -1
    find_winners(grid, views[:, 0].ravel().data, winners.data)
    rewards[:], done[:] = playing & (winners == ord("O")), winners != ord("-")
    views[done], legal[done] = start or (views[done], False)
    return None
