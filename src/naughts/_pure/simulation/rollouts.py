"""Single moves and games of the simple strategies. A board that moves is unfinished."""

from naughts._pure.core.layout import sides_of
from naughts._pure.core.marks import positions_in
from naughts._pure.core.position import Position
from naughts._pure.core.sfc64 import Dice
from naughts._pure.core.tactics import winning_moves
from naughts._pure.simulation.blocks import play_blocks
from naughts._shared.skills import heeded


def choose_one(position: Position, skill: int, key: int) -> int:
    return _choose(position, skill, Dice(key, 0))


def choose_all(
    grid: Position, marks: memoryview, skill: int, key: int, moves: memoryview
) -> None:
    dice = Dice(key, 0)
    for i, position in enumerate(positions_in(marks, grid)):
        moves[i] = _choose(position, skill, dice)


def play_one(position: Position, x_skill: int, o_skill: int, key: int) -> str:
    if (result := position.winner()) != "-":
        return result
    wins = play_blocks(position, "windows", (x_skill, o_skill), key, 0, 1, 1)
    return sides_of(position)[(wins.index(1) - 1) % 2] if any(wins) else "D"


def _choose(position: Position, skill: int, dice: Dice) -> int:
    for mark in heeded(skill, *sides_of(position)):
        if threats := winning_moves(position, mark):
            return threats[dice.roll(len(threats))]
    while position.marks[cell := dice.roll(len(position.marks))] != "-":
        pass
    return cell
