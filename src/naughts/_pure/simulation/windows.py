"""Games on any grid, played move by move while counting the marks in each window.

A threat is an open cell where a side would win. Side 0 is the side to move.
"""

from random import Random

from naughts._pure.core.layout import sides_of, windows_of
from naughts._pure.core.position import Position
from naughts._pure.core.stream import below, blocks
from naughts._shared.record import Record, write_game
from naughts._shared.skills import heeded


def play_grid(
    position: Position,
    levels: tuple[int, int],
    key: int,
    first_block: int,
    block_size: int,
    games: int,
    record: Record | None = None,
) -> list[int]:
    """Return a list whose item t is the number of games won on move t."""
    sides = [_Side(position, mark) for mark in sides_of(position)]
    wins, game = [0] * (position.marks.count("-") + 1), 0
    for generator, size in blocks(key, first_block, block_size, games):
        order = position.open_slots()
        for _ in range(size):
            moves, winner = _play(sides, levels, order, generator)
            wins[len(moves)] += winner != "D"
            if record:
                write_game(record, game, moves, winner)
            game += 1
    return wins


class _Side:
    """Keeps, for each of its windows, how many marks that still lacks."""

    def __init__(self, position: Position, mark: str) -> None:
        self.mark, self._windows = mark, windows_of(position, mark)
        self._through: list[list[int]] = [[] for _ in position.marks]
        for number, window in enumerate(self._windows):
            for cell in window:
                self._through[cell].append(number)
        self._lacks_at_first = [len(window) for window in self._windows]
        self._first_threats = {w[0] for w in self._windows if len(w) == 1}

    def begin(self) -> None:
        self._lacks = self._lacks_at_first.copy()
        self.threats = self._first_threats.copy()

    def take(self, cell: int, taken: set[int]) -> None:
        for number in self._through[cell]:
            self._lacks[number] -= 1
            if self._lacks[number] == 1:
                self.threats.update(set(self._windows[number]) - taken)


def _play(
    sides: list[_Side], levels: tuple[int, int], order: list[int], generator: Random
) -> tuple[list[int], str]:
    """One game's moves and result. Each move goes to the end of the open cells."""
    moves: list[int] = []
    taken: set[int] = set()
    for side in sides:
        side.begin()
    for move, last in enumerate(reversed(range(len(order)))):
        me, you = sides[move % 2], sides[1 - move % 2]
        for side in heeded(levels[move % 2], me, you):
            if side.threats:
                urgent = sorted(side.threats)
                pick = order.index(urgent[below(generator, len(urgent))])
                break
        else:
            pick = below(generator, last + 1)
        cell = order[pick]
        order[pick], order[last] = order[last], cell
        moves.append(cell)
        if cell in me.threats:
            return moves, me.mark
        taken.add(cell)
        you.threats.discard(cell)
        me.take(cell, taken)
    return moves, "D"
