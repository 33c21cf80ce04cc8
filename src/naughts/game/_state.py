"""Two players taking turns."""

import copy
from typing import TypeVar

from naughts.game._board import Board, editing
from naughts.game._drawing import COLOURS
from naughts.game._machines import Brain, ComputerPlayer
from naughts.game._player import GameCommand, Player
from naughts.game._terminal import say

AnyBoard = TypeVar("AnyBoard", Board, list[str])


class GameState:
    """A game between two players, given in either order. X moves first."""

    def __init__(self, p1: Player, p2: Player) -> None:
        if not (isinstance(p1, Player) and isinstance(p2, Player)):
            raise TypeError("p1 and p2 must both be Players")
        if p1.symbol == p2.symbol:
            raise ValueError(f"the symbols must differ, but both are {p1.symbol}")
        self._players = {p1.symbol: p1, p2.symbol: p2}
        self._brain = Brain()
        self._stopped = False

    def place(self, player: Player, old_board: AnyBoard) -> AnyBoard:
        """Return the board after this player's move, leaving old_board as it was."""
        board = copy.copy(old_board)
        player.update_board(board)
        return board

    def turn(self, board: AnyBoard) -> AnyBoard:
        """Show the board and let the side to move play on it; return the board."""
        with editing(board) as lent:
            lent._takes_commands = True
            try:
                self._play_turn(lent)
            finally:
                lent._takes_commands = False
        return board

    def game_loop(self, board: Board | list[str]) -> str:
        """Play to the end. Return 'X', 'O' or 'D', or '-' if a player quit."""
        self._stopped = False
        with editing(board) as lent:
            while not Board.check_board(lent, self._stopped):
                self.turn(lent)
            result = lent._grid.winner()
            if result != "-":
                _show(lent)
                ending = "It's a draw" if result == "D" else f"{result} wins!"
                say(ending, COLOURS.get(result, "bold"))
        return result

    def _play_turn(self, board: Board) -> None:
        _show(board)
        while True:
            try:
                self._players[board._grid.to_move].update_board(board)
                return
            except GameCommand as command:
                match command.word:
                    case "undo":
                        self._undo(board)
                    case "hint":
                        say(self._brain.hint(board._grid))
                    case "computer":
                        side = board._grid.to_move
                        self._players[side] = ComputerPlayer(side, self._brain)
                    case _:
                        self._stopped = True
                        return

    def _undo(self, board: Board) -> None:
        people = [side for side, p in self._players.items() if p._kind == "human"]
        if board._undo_last_of(people):
            _show(board)
        else:
            say("There is no move to undo.", "yellow")


def _show(board: Board) -> None:
    say()
    Board.display_board(board)
