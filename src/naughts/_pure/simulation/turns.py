"""Games between two functions from a Position to a cell."""

from collections.abc import Callable
from typing import TypeVar

from naughts._pure.core.position import Position
from naughts._shared.blocks import Record, write_game
from naughts._shared.stopping import heed_stop

_P = TypeVar("_P", bound=Position)


def play_in_turn(
    start: _P,
    choosers: tuple[Callable[[_P], object], Callable[[_P], object]],
    checked_cell: Callable[[object, _P], int],
    games: int,
    record: Record | None = None,
) -> list[int]:
    """Return a list whose item t is the number of games won on move t.

    `checked_cell` turns an answer into an open cell, or raises.
    """
    wins = [0] * (start.marks.count("-") + 1)
    for game in range(games):
        position, moves = start, list[int]()
        while (result := position.winner()) == "-":
            heed_stop()
            cell = checked_cell(choosers[len(moves) % 2](position), position)
            position = position.play(cell)
            moves.append(cell)
        wins[len(moves)] += result != "D"
        if record:
            write_game(record, game, moves, result)
    return wins
