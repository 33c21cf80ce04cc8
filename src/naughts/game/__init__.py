"""The terminal game's classes."""

from naughts._terminal.parsing import InvalidInputError
from naughts.game import _old_pickles
from naughts.game._board import Board
from naughts.game._player import Player
from naughts.game._state import GameState

__all__ = ["Board", "GameState", "InvalidInputError", "Player"]

_old_pickles.register()
