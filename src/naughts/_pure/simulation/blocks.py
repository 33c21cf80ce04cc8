"""Blocks of games between simple strategies, by any of the methods.

The skills are X's and O's. In a list of wins, item t is the games won on move t.
"""

from naughts._pure.core.layout import sides_of
from naughts._pure.core.marks import positions_in
from naughts._pure.core.position import Position
from naughts._pure.simulation import (
    bisection,
    classic,
    gomoku,
    lockstep,
    shuffle,
    windows,
)
from naughts._shared.blocks import Method, Record, add_blocks


def play_blocks(
    start: Position,
    method: Method,
    skills: tuple[int, int],
    key: int,
    first_block: int,
    block_size: int,
    games: int,
    record: Record | None = None,
) -> list[int]:
    """Return the wins, from at least one game."""

    def play_block(block: int, games: int, record: Record | None) -> list[int]:
        match method:
            case "classic":
                return classic.play_block(key, block, games)
            case "bisection":
                return bisection.play_block(start, key, block, games)
            case "lockstep":
                return lockstep.play_block(start, in_turn, key, block, games, record)
            case "shuffle":
                assert record
                return shuffle.play_block(start, key, block, games, record)
            case "gomoku":
                return gomoku.play_block(start, key, block, games)
            case "windows":
                return windows.play_block(start, in_turn, key, block, games, record)

    in_turn = skills if start.to_move == "X" else (skills[1], skills[0])
    return add_blocks(play_block, first_block, block_size, games, record)


def play_from_each(
    grid: Position,
    marks: memoryview,
    method: Method,
    skills: tuple[int, int],
    key: int,
    first_block: int,
    games: int,
    counts: memoryview,
) -> None:
    """Play a block from each unfinished board. Count X's wins, O's and the draws."""
    for i, start in enumerate(positions_in(marks, grid)):
        wins = play_blocks(start, method, skills, key, first_block + i, games, games)
        sides = sides_of(start)
        won = {sides[0]: sum(wins[1::2]), sides[1]: sum(wins[2::2])}
        counts[3 * i], counts[3 * i + 1] = won["X"], won["O"]
        counts[3 * i + 2] = games - sum(wins)
