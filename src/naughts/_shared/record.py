"""Where games are written down as they are played."""

from array import array

Record = tuple[memoryview, memoryview]
"""The moves, as a row for each game with an item for each open cell, and the winners'
character codes. Those start as -1 and 'D'."""


def part_of(record: Record, first: int, games: int) -> Record:
    rows, winners = record
    length, stop = len(rows) // len(winners), first + games
    return rows[first * length : stop * length], winners[first:stop]


def write_game(record: Record, game: int, moves: list[int], winner: str) -> None:
    row, winners = part_of(record, game, 1)
    row[: len(moves)], winners[0] = array("h", moves), ord(winner)
