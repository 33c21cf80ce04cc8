"""Games between two `medium` sides, from a position where neither has a threat."""

from naughts._pure.core.layout import sides_of
from naughts._pure.core.position import Position
from naughts._pure.core.sfc64 import Dice
from naughts._pure.simulation.windows import Side


def play_block(position: Position, key: int, block: int, games: int) -> list[int]:
    me, you = (Side(position, mark) for mark in sides_of(position))
    dice, cells = Dice(key, block), position.open_slots()
    wins = [0] * (len(cells) + 1)
    for _ in range(games):
        wins[_won_on(me, you, cells.copy(), dice)] += 1
    return [0, *wins[1:]]  # Draws are not listed.


def _won_on(me: Side, you: Side, cells: list[int], dice: Dice) -> int:
    """The move that wins, from 1, or 0 for a draw."""
    open_cells = set(cells)
    me.begin()
    you.begin()
    for move in range(len(cells)):
        if move % 2 == 0:
            halves = dice.halves()  # One for each side.
        if you.threats:
            place = cells.index(you.threats.pop())
        else:
            place = dice.scale(halves[move % 2], len(cells))
        cells[place], cells[-1] = cells[-1], cells[place]
        open_cells.remove(cell := cells.pop())
        me.take(cell, open_cells)
        if len(me.threats) > 1:  # One is blocked, and another wins.
            return move + 3
        me, you = you, me
    return 0
