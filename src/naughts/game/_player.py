"""A person at the keyboard."""

from naughts._terminal import wording
from naughts._terminal.console import ask, say, until_valid
from naughts._terminal.parsing import InvalidInputError, move_forms, parse_move, tidy
from naughts.game._board import Board, check_changeable, copy_marks, match_of
from naughts.game._hosted import HostedMatch

_HELP = """\
A move is {forms}.
  undo      take back the last move (against the computer, your last move)
  hint      suggest a move, and say whether its result is proven
  computer  let the computer take over the side to move
  help      show this
  quit      leave the game, with a command that resumes it"""


class Player:
    """One side of the game, 'X' or 'O', whose moves a person types."""

    def __init__(self, symbol: str) -> None:
        if symbol not in ("X", "O"):
            raise ValueError(
                f"a player's symbol must be 'X' or 'O', not {symbol!a:.40}"
            )
        self.symbol = symbol

    def __str__(self) -> str:
        return f"Player {self.symbol}"

    def update_board(self, board: Board | list[str]) -> None:
        """Put this player's mark on the board, asking until the move is valid.

        In a GameState's turn, `undo`, `computer` or `quit` ends it with no mark.
        """
        check_changeable(board)
        match = match_of(board)
        if match.is_over:
            raise ValueError("the game is over")
        answer = until_valid(lambda: self._read_answer(match))
        if isinstance(answer, str):
            match.command = answer
        else:
            match.command = None
            match.play(answer, self.symbol)
            copy_marks(match, board)

    def _interaction(self) -> str:
        """Ask for a move, and return what was typed."""
        return ask(f"{self}, your move: ")

    def _read_answer(self, match: HostedMatch) -> int | str:
        """A cell, or a command that only the GameState can carry out."""
        while True:
            typed = self._interaction()
            word = tidy(typed)
            if word == "help":
                say(_HELP.format(forms=move_forms(match.position)))
            elif word not in ("undo", "hint", "computer", "quit", "q"):
                return parse_move(typed, match.position)
            elif not match.takes_commands:
                raise InvalidInputError(f"Only a move will do here, not '{word}'.")
            elif word == "hint":
                say(wording.hint(match.hint(), match.position))
            else:
                return "quit" if word == "q" else word
