"""The moves and games of random, easy and medium, from many different positions.

The boards of an array are all unfinished.
"""

from naughts._pure.core.layout import sides_of
from naughts._pure.core.marks import positions_in
from naughts._pure.core.position import Position
from naughts._pure.core.sfc64 import Dice
from naughts._pure.core.tactics import winning_moves
from naughts._pure.simulation import bisection, lockstep
from naughts._shared.skills import heeded


def choose_one(position: Position, level: int, key: int) -> int:
    return _choose(position, level, Dice(key, 0))


def choose_all(
    grid: Position, marks: memoryview, level: int, key: int, moves: memoryview
) -> None:
    dice = Dice(key, 0)
    for i, position in enumerate(positions_in(marks, grid)):
        moves[i] = _choose(position, level, dice)


def play_one(position: Position, x_level: int, o_level: int, key: int) -> str:
    return _play_out(position, (x_level, o_level), Dice(key, 0))


def play_all(
    grid: Position,
    marks: memoryview,
    levels: tuple[int, int],
    in_vectors: bool,
    key: int,
    first_block: int,
    games: int,
    counts: memoryview,
) -> None:
    """Play a block from each board. Count X's wins, O's wins and the draws, from 0."""
    for i, position in enumerate(positions_in(marks, grid)):
        if in_vectors:
            results = _play_in_vectors(position, levels, key, first_block + i, games)
        else:
            dice = Dice(key, first_block + i)
            results = "".join(_play_out(position, levels, dice) for _ in range(games))
        for column, result in enumerate("XOD"):
            counts[3 * i + column] = results.count(result)


def _choose(position: Position, level: int, dice: Dice) -> int:
    for mark in heeded(level, *sides_of(position)):
        if threats := winning_moves(position, mark):
            return threats[dice.roll(len(threats))]
    while position.marks[cell := dice.roll(len(position.marks))] != "-":
        pass
    return cell


def _play_out(position: Position, levels: tuple[int, int], dice: Dice) -> str:
    while position.winner() == "-":
        level = levels[position.to_move == "O"]
        position = position.play(_choose(position, level, dice))
    return position.winner()


def _play_in_vectors(
    position: Position, levels: tuple[int, int], key: int, block: int, games: int
) -> str:
    if any(levels):
        in_turn = levels if position.to_move == "X" else (levels[1], levels[0])
        wins = lockstep.play_grid(position, in_turn, key, block, games, games)
    else:
        wins = bisection.play_block(position, key, block, games, every_deal=True)
    mover, waiter = position.to_move, sides_of(position)[1]
    return (mover * sum(wins[1::2]) + waiter * sum(wins[2::2])).ljust(games, "D")
