"""A block is some games that share a random generator. A record has their moves."""

from array import array
from collections.abc import Callable
from operator import add
from typing import Literal, get_args

Method = Literal["classic", "bisection", "lockstep", "shuffle", "gomoku", "windows"]
METHODS = get_args(Method)

Record = tuple[memoryview, memoryview]
"""The moves, as a row for each game with an item for each open cell, and the winners'
character codes. Those start as -1 and 'D'."""


def add_blocks(
    play_block: Callable[[int, int, Record | None], list[int]],
    first_block: int,
    block_size: int,
    games: int,
    record: Record | None,
) -> list[int]:
    """Add up each block's wins: a list whose item t is the games won on move t."""
    wins: list[int] = []
    for block, first in enumerate(range(0, games, block_size), first_block):
        size = min(block_size, games - first)
        won = play_block(block, size, record and _part_of(record, first, size))
        wins = list(map(add, wins, won)) if wins else won
    return wins


def write_game(record: Record, game: int, moves: list[int], winner: str) -> None:
    row, winners = _part_of(record, game, 1)
    row[: len(moves)], winners[0] = array("h", moves), ord(winner)


def _part_of(record: Record, first: int, games: int) -> Record:
    rows, winners = record
    length, stop = len(rows) // len(winners), first + games
    return rows[first * length : stop * length], winners[first:stop]
