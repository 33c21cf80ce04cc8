"""The two kinds of board, a Board and a list, and the match behind each."""

from collections.abc import Sequence
from typing import Any

from naughts._match import Match
from naughts._terminal.drawing import show_grid
from naughts.game import _lists
from naughts.game._hosted import HostedMatch
from naughts.position import Position, as_position, check_reachable, with_marks


class Board:
    """A game's grid and the moves made on it, from `position` (default: empty 3x3).

    Wherever a Board is wanted, a flat list of N * N marks does too, with k = 3.
    """

    def __init__(self, position: Position | None = None) -> None:
        self._match = HostedMatch(as_position(position))

    @property
    def position(self) -> Position:
        """The position now; a ValueError if marks were put down out of turn."""
        check_reachable(self._match.position)
        return self._match.position

    @staticmethod
    def display_board(board: "Board | Sequence[str]") -> None:
        """Print the grid.

        >>> Board.display_board(list("XO--X----"))  # doctest: +ELLIPSIS
             1   2   3
        ...
             a   b   c
        """
        match = match_of(board)
        show_grid(match.position, match.last_move)

    @staticmethod
    def check_board(board: "Board | Sequence[str]", gameover: bool = False) -> bool:
        """Return whether the game has ended or was just quit, or `gameover`.

        >>> Board.check_board(list("XXXOO----"))
        True
        """
        return bool(gameover) or match_of(board).has_stopped

    def __getstate__(self) -> dict[str, Any]:
        """Plain values, so that a copy stands alone and a pickle outlives a release."""
        state = vars(self).copy()
        match = state.pop("_match")
        grid = match.position
        state["_grid"] = grid.marks, grid.rows, grid.cols, grid.k
        state["_moves"], state["_who_plays"] = tuple(match.moves), dict(match.players)
        state["_undone"], state["_resigned"] = tuple(match.undone), match.resigned
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = {key: state[key] for key in state if key != "_takes_commands"}
        marks, rows, cols, k = state.pop("_grid")
        position = with_marks(Position.empty(rows, cols, k=k), marks)
        self._match = HostedMatch(position, list(state.pop("_moves")))
        self._match.players.update(state.pop("_who_plays", {}))
        self._match.undone = list(state.pop("_undone", ()))
        self._match.resigned = state.pop("_resigned", None)
        vars(self).update(state)


def match_of(board: Board | Sequence[str]) -> HostedMatch:
    if isinstance(board, Board):
        return board._match  # noqa: SLF001
    if not isinstance(board, Sequence):
        kind = type(board).__name__
        raise TypeError(f"board must be a Board or a list of marks, not {kind}")
    return _lists.match_of(board)


def board_of(match: Match) -> Board:
    """A Board whose own match goes on from this one."""
    board = Board()
    vars(match_of(board)).update(vars(match))
    return board


def check_changeable(board: object) -> None:
    if not isinstance(board, Board | list):
        raise TypeError(f"board must be a Board or a list, not {type(board).__name__}")


def copy_marks(match: HostedMatch, board: Board | list[str]) -> None:
    """Show a change to the match on its board. A Board needs no telling."""
    if isinstance(board, list):
        board[:] = match.position.marks
