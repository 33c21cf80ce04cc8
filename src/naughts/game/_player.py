"""A person at the keyboard."""

from naughts.game._board import Board, editing
from naughts.game._parsing import InvalidInputError, move_forms, parse_move, tidy
from naughts.game._terminal import ask, say, until_valid

HELP = """\
A move is {forms}.
  undo      take back the last move (against the computer, your last move)
  hint      suggest a move, and say whether its result is proven
  computer  let the computer take over the side to move
  help      show this
  quit      leave the game, with a command that resumes it"""


class GameCommand(Exception):
    """The player typed a word that only the GameState can act on."""

    def __init__(self, word: str) -> None:
        self.word = word


class Player:
    """One side of the game, 'X' or 'O', whose moves a person types."""

    _kind = "human"  # As --x and --o name it.

    def __init__(self, symbol: str) -> None:
        if symbol not in ("X", "O"):
            raise ValueError(
                f"a player's symbol must be 'X' or 'O', not {symbol!a:.40}"
            )
        self.symbol = symbol

    def __str__(self) -> str:
        return f"Player {self.symbol}"

    def update_board(self, board: Board | list[str]) -> None:
        """Put this player's mark on the board, asking until the move is valid."""
        with editing(board) as lent:
            if Board.check_board(lent):
                raise ValueError("the game is over")
            lent._put(self._choose(lent), self.symbol)

    def _interaction(self) -> str:
        """Ask for a move, and return what was typed."""
        return ask(f"{self}, your move: ")

    def _choose(self, board: Board) -> int:
        return until_valid(lambda: self._read_move(board))

    def _read_move(self, board: Board) -> int:
        while True:
            typed = self._interaction()
            word = tidy(typed)
            if word == "help":
                say(HELP.format(forms=move_forms(board._grid)))
            elif word not in ("undo", "hint", "computer", "quit", "q"):
                return parse_move(typed, board._grid)
            elif board._takes_commands:
                raise GameCommand(word)
            else:
                raise InvalidInputError(f"Only a move will do here, not '{word}'.")
