"""The private names that stored pickles of the game's classes may hold."""

import sys
from collections import namedtuple

from naughts._terminal.parsing import InvalidInputError
from naughts.game._board import Board, match_of
from naughts.game._player import Player

__all__ = ["Brain", "ComputerPlayer", "Grid", "InvalidInputError"]

Grid = namedtuple("Grid", "marks rows cols k")


class Brain:
    """It held nothing that a user could set."""


class ComputerPlayer(Player):
    """A side of a GameState that was handed to the computer."""

    def update_board(self, board: Board | list[str]) -> None:
        match_of(board).command = "computer"


def register() -> None:
    """Pickle imports naughts.game before it needs any of these."""
    for module in ("naughts._grid", "naughts.game._machines", "naughts.game._parsing"):
        sys.modules[module] = sys.modules[__name__]
