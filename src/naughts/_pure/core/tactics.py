"""Winning moves and busy cells, on any grid.

The grid is one list with a border around it, so that a walk needs no bounds check.
"""

from naughts._pure.core.position import Position

_MOVER, _WAITER, _OPEN, _BORDER = range(4)


class _Board:
    def __init__(self, position: Position, mover: str) -> None:
        marks, rows, cols = position.marks, position.rows, position.cols
        self.k, self.width = position.k, cols + 1
        self.steps = (1, self.width - 1, self.width, self.width + 1)
        self.cells = [_BORDER] * (self.width + 1)
        codes = {"X": _WAITER, "O": _WAITER, "-": _OPEN} | {mover: _MOVER}
        for row in range(rows):
            self.cells += [codes[mark] for mark in marks[row * cols : (row + 1) * cols]]
            self.cells.append(_BORDER)
        self.cells += [_BORDER] * self.width
        self.open = [at for at, code in enumerate(self.cells) if code == _OPEN]

    def unpadded(self, at: int) -> int:
        return at - at // self.width - self.width


def winning_moves(position: Position, mark: str) -> list[int]:
    """Return the cells where this mark would win at once, ascending."""
    board = _Board(position, mark)
    wins: set[int] = set()
    for at, code in enumerate(board.cells):
        if code == _MOVER:
            wins.update(_threats(board, at))
    return [board.unpadded(at) for at in sorted(wins)]


def busiest_cells(position: Position) -> list[int]:
    """Return the open cells with the most and fullest possible lines through them."""
    board = _Board(position, position.to_move)
    scores = [0] * len(board.cells)
    for step in board.steps:
        for at in range(step, len(board.cells)):
            if board.cells[at - step] == _BORDER != board.cells[at]:
                _score_line(board, at, step, scores)
    most = max((scores[at] for at in board.open), default=0)
    return [board.unpadded(at) for at in board.open if scores[at] == most]


def _threats(board: _Board, at: int) -> list[int]:
    """The open cells that would join this mark into a winning run."""
    cells, player, threats = board.cells, board.cells[at], []
    for step in board.steps:
        ahead, behind = (
            _past_run(cells, at, step, player),
            _past_run(cells, at, -step, player),
        )
        for gap, other_end, outwards in ((ahead, behind, step), (behind, ahead, -step)):
            if cells[gap] == _OPEN:
                beyond = _past_run(cells, gap, outwards, player)
                if (beyond - other_end) // outwards > board.k:
                    threats.append(gap)
    return threats


def _past_run(cells: list[int], at: int, step: int, player: int) -> int:
    """The first cell after `at`, in this direction, that is not the player's."""
    at += step
    while cells[at] == player:
        at += step
    return at


def _score_line(board: _Board, start: int, step: int, scores: list[int]) -> None:
    """Add, to each cell of a row, column or diagonal, the windows of k that hold it."""
    line, k = board.cells[start::step], board.k
    line = line[: line.index(_BORDER)]
    weights = [0] * len(line)
    for first in range(len(line) - k + 1):
        window = line[first : first + k]
        mine, theirs = window.count(_MOVER), window.count(_WAITER)
        if not theirs:  # The move makes one's own lines worth a little more.
            weights[first] += 3 * _weight(mine, k)
        if not mine:
            weights[first] += 2 * _weight(theirs, k)
    running = 0
    for i, weight in enumerate(weights):
        running += weight - (weights[i - k] if i >= k else 0)
        scores[start + i * step] += running


def _weight(marks: int, k: int) -> int:
    """Each of the last few marks makes a line worth eight times as much."""
    return marks + (1 << 3 * max(5 - (k - marks), 0))
