"""Winning moves and busy cells, on any grid."""

from naughts._pure.core.position import Position
from naughts._pure.core.rays import rays_of


def winning_moves(position: Position, mark: str) -> list[int]:
    """Return the cells where this mark would win at once, ascending."""
    k, wins = position.k, set[int]()
    for ray, marks in rays_of(position):
        if marks.count(mark) >= k - 1:
            for first in range(len(ray) - k + 1):
                if marks[first : first + k].strip(mark) == "-":
                    wins.add(ray[marks.index("-", first)])
    return sorted(wins)


def busiest_cells(position: Position) -> list[int]:
    """Return the open cells with the most and fullest windows through them."""
    k, me, scores = position.k, position.to_move, [0] * len(position.marks)
    for ray, marks in rays_of(position):
        weights = [0] * len(ray)  # Of the window that starts at each cell.
        for first in range(len(ray) - k + 1):
            mine = marks.count(me, first, first + k)
            theirs = k - mine - marks.count("-", first, first + k)
            if not theirs:  # The move makes one's own windows worth a little more.
                weights[first] += 3 * _weight(mine, k)
            if not mine:
                weights[first] += 2 * _weight(theirs, k)
        running = 0
        for i, cell in enumerate(ray):
            running += weights[i] - (weights[i - k] if i >= k else 0)
            scores[cell] += running
    cells = position.open_slots()
    most = max((scores[cell] for cell in cells), default=0)
    return [cell for cell in cells if scores[cell] == most]


def _weight(marks: int, k: int) -> int:
    """Each of the last few marks makes a window worth eight times as much."""
    return marks + (1 << 3 * max(5 - (k - marks), 0))
