"""Games on any grid, played move by move while counting the marks in each window.

A threat is an open cell where a side would win. Side 0 is the side to move.
"""

from functools import lru_cache

from naughts._pure.core.layout import sides_of, windows_of
from naughts._pure.core.position import Position
from naughts._pure.core.sfc64 import Dice
from naughts._shared.blocks import Record, write_game
from naughts._shared.skills import heeded


def play_block(
    position: Position,
    skills: tuple[int, int],
    key: int,
    block: int,
    games: int,
    record: Record | None,
) -> list[int]:
    sides = [Side(position, mark) for mark in sides_of(position)]
    dice, order = Dice(key, block), position.open_slots()
    wins = [0] * (len(order) + 1)
    for game in range(games):
        moves, winner = _play(sides, skills, order, dice)
        wins[len(moves)] += winner != "D"
        if record:
            write_game(record, game, moves, winner)
    return wins


@lru_cache(8)
def _shape(rows: int, cols: int, k: int) -> tuple[list[list[int]], list[list[int]]]:
    """An empty grid's windows, and the numbers of those through each cell."""
    windows = windows_of(Position("-" * rows * cols, rows, cols, k), "X")
    through: list[list[int]] = [[] for _ in range(rows * cols)]
    for number, window in enumerate(windows):
        for cell in window:
            through[cell].append(number)
    return windows, through


class Side:
    """Keeps, for each window, how many of its marks that still lacks."""

    def __init__(self, position: Position, mark: str) -> None:
        self._windows, self._through = _shape(position.rows, position.cols, position.k)
        self.mark, self.threats = mark, set[int]()
        self._lacks = [position.k] * len(self._windows)
        open_cells = set(position.open_slots())
        for cell, owner in enumerate(position.marks):
            if owner == mark:
                self.take(cell, open_cells)
        self._start = self._lacks, self.threats

    def begin(self) -> None:
        self._lacks, self.threats = self._start[0].copy(), self._start[1].copy()

    def take(self, cell: int, open_cells: set[int]) -> None:
        for number in self._through[cell]:
            self._lacks[number] -= 1
            if self._lacks[number] == 1:
                self.threats |= open_cells.intersection(self._windows[number])


def _play(
    sides: list[Side], skills: tuple[int, int], order: list[int], dice: Dice
) -> tuple[list[int], str]:
    """One game's moves and result. Each move goes to the end of the open cells."""
    moves, open_cells = list[int](), set(order)
    for side in sides:
        side.begin()
    for move, last in enumerate(reversed(range(len(order)))):
        me, you = sides[move % 2], sides[1 - move % 2]
        for side in heeded(skills[move % 2], me, you):
            if side.threats:
                pick = order.index(sorted(side.threats)[dice.roll(len(side.threats))])
                break
        else:
            pick = dice.roll(last + 1)
        cell = order[pick]
        order[pick], order[last] = order[last], cell
        moves.append(cell)
        if cell in me.threats:
            return moves, me.mark
        open_cells.remove(cell)
        you.threats.discard(cell)
        me.take(cell, open_cells)
    return moves, "D"
