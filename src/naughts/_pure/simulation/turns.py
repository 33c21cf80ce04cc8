"""Games between two functions from a Position to a cell."""

from collections.abc import Callable
from typing import TypeVar

from naughts._pure.core.position import Position
from naughts._shared.record import Record, write_game

_P = TypeVar("_P", bound=Position)


def play_grid(
    start: _P,
    choosers: tuple[Callable[[_P], object], Callable[[_P], object]],
    checked_cell: Callable[[object, _P], int],
    stops: list[bool],
    games: int,
    record: Record | None = None,
) -> list[int]:
    """Return a list whose item t is the number of games won on move t.

    `checked_cell` turns an answer into an open cell, or raises. Another thread can
    end the games at the next move by adding to `stops`.
    """
    wins = [0] * (start.marks.count("-") + 1)
    for game in range(games):
        position, moves = start, list[int]()
        while (result := position.winner()) == "-":
            if stops:
                return wins
            cell = checked_cell(choosers[len(moves) % 2](position), position)
            position = position.play(cell)
            moves.append(cell)
        wins[len(moves)] += result != "D"
        if record:
            write_game(record, game, moves, result)
    return wins
