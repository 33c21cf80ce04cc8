"""One side of a game: a person at the keyboard, or a strategy."""

from naughts._terminal import wording
from naughts._terminal.candidates import FEW, show_candidates, worth_listing
from naughts._terminal.console import ask, say, until_valid
from naughts._terminal.parsing import (
    InvalidInputError,
    move_forms,
    parse_command,
    parse_move,
)
from naughts._terminal.reviewing import review
from naughts.game._board import Board, check_changeable, copy_marks, match_of
from naughts.game._hosted import HostedMatch
from naughts.opponent import evaluate
from naughts.strategies import Strategy, as_strategy

_HELP = """\
A move is {forms}.
  undo      take back the last move (against the computer, your last move)
  redo      play again what undo took back
  moves     list the moves so far
  hint      suggest a move, with its chance or its proven result
  analyse   list the best few moves, and the play expected after each
  review    show the mistakes so far, and the better moves
  computer  let the computer take over the side to move; for a weaker one,
            add a level from 1 to 10, or random, easy, medium or hard
  resign    give the game to the other side
  help      show this
  quit      leave the game, with a command that resumes it"""


class Player:
    """One side of the game, 'X' or 'O'. With no `strategy`, a person types its moves.

    A strategy is 'random', 'easy', 'medium', 'hard', 'computer', a level from 1 to 10,
    or a function from a Position to a cell.
    """

    def __init__(self, symbol: str, strategy: Strategy | None = None) -> None:
        if symbol not in ("X", "O"):
            raise ValueError(
                f"a player's symbol must be 'X' or 'O', not {symbol!a:.40}"
            )
        self.symbol, self._has_typed = symbol, False
        self._plays_by = None if strategy is None else as_strategy(strategy, "strategy")

    def __setstate__(self, state: dict[str, object]) -> None:
        """A stored pickle may lack either of these."""
        vars(self).update({"_plays_by": None, "_has_typed": False} | state)

    def __str__(self) -> str:
        return f"Player {self.symbol}"

    def update_board(self, board: Board | list[str]) -> None:
        """Put this player's mark on the board.

        A person is asked until the move is valid. In a GameState's turn, their `undo`,
        `redo`, `computer`, `resign` or `quit` ends it with no mark.

        >>> board = list("XX-OO----")
        >>> Player("X", "easy").update_board(board)
        >>> "".join(board)
        'XXXOO----'
        """
        check_changeable(board)
        match = match_of(board)
        if match.is_over:
            raise ValueError("the game is over")
        if self._plays_by is None:
            answer = until_valid(lambda: self._read_answer(match))
        elif self.symbol == match.position.to_move:
            answer = match.chooser.move(self._plays_by, match.position)
        else:
            raise ValueError(f"{self} has a strategy, so it cannot move out of turn")
        if isinstance(answer, str):
            match.command = answer
        else:
            match.command = None
            match.play(answer, self.symbol)
            copy_marks(match, board)

    def _interaction(self) -> str:
        """Ask for a move, and return what was typed."""
        self._has_typed = True
        return ask(f"{self}, your move: ")

    def _read_answer(self, match: HostedMatch) -> int | str:
        """A cell, or a command that only the GameState can carry out."""
        while True:
            typed = self._interaction()
            command = parse_command(typed)
            if command is None:
                return parse_move(typed, match.position)
            if command == "help":
                say(_HELP.format(forms=move_forms(match.position)))
            elif command == "moves":
                say(wording.moves(match))
            elif command == "review":
                review(match)
            elif not match.takes_commands:
                raise InvalidInputError(f"Only a move will do here, not '{command}'.")
            elif command == "hint":
                say(wording.hint(match.chooser.hint(match.position), match.position))
            elif command == "analyse":
                found = evaluate(
                    match.position, count=FEW, seconds=match.chooser.seconds
                )
                show_candidates(worth_listing(found, match.position), match.position)
            else:
                return command


def strategy_of(player: Player) -> Strategy | None:
    return player._plays_by  # noqa: SLF001


def is_person(player: Player, known_person: Player) -> bool:
    """A subclass that makes its own moves is a machine, unless it shows otherwise."""
    kind, methods = type(player), ("update_board", "_interaction")
    return strategy_of(player) is None and (
        all(getattr(kind, name) is getattr(Player, name) for name in methods)
        or kind is type(known_person)
        or player._has_typed  # noqa: SLF001
    )
