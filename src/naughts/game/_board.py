"""The grid of one game, as it changes."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from naughts._grid import Grid
from naughts.game._drawing import draw
from naughts.game._terminal import say
from naughts.position import Position, grid_of


class Board:
    """A game's grid and the moves made on it, from `position` (default: empty 3x3).

    Wherever a Board is wanted, a flat list of N * N marks does too, with k = 3.
    """

    def __init__(self, position: Position | None = None) -> None:
        self._grid = grid_of(position)
        self._moves: tuple[int, ...] = ()
        self._takes_commands = False  # True while a GameState is there to obey them.

    @property
    def position(self) -> Position:
        """The position now; a ValueError if marks were put down out of turn."""
        return Position.parse(str(self._grid), k=self._grid.k)

    @staticmethod
    def display_board(board: "Board | Sequence[str]") -> None:
        """Print the grid."""
        board = _as_board(board)
        say(draw(board._grid, board._moves[-1] if board._moves else None))

    @staticmethod
    def check_board(board: "Board | Sequence[str]", gameover: bool = False) -> bool:
        """Return whether the game is over: won, full, or already `gameover`."""
        return bool(gameover) or _as_board(board)._grid.winner() != "-"

    def _put(self, cell: int, mark: str) -> None:
        self._grid = self._grid.with_mark(cell, mark)
        self._moves += (cell,)

    def _undo_last_of(self, marks: list[str]) -> bool:
        """Go back to before the latest move by one of these marks, if there is one."""
        for turn, cell in reversed(list(enumerate(self._moves))):
            if self._grid.marks[cell] in marks:
                grid = self._grid
                for undone in self._moves[turn:]:
                    grid = grid.with_mark(undone, "-")
                self._grid, self._moves = grid, self._moves[:turn]
                return True
        return False


def _as_board(board: Board | Sequence[str]) -> Board:
    if isinstance(board, Board):
        return board
    if not isinstance(board, Sequence):
        kind = type(board).__name__
        raise TypeError(f"board must be a Board or a list of marks, not {kind}")
    side = math.isqrt(len(board))
    if side * side != len(board):
        raise ValueError(f"{len(board)} marks do not make a square grid")
    empty = Grid.empty(side, side, 3)
    for cell, mark in enumerate(board):
        if mark not in ("X", "O", "-"):
            raise ValueError(f"board[{cell}] must be 'X', 'O' or '-', not {mark!a:.40}")
    made = Board()
    made._grid = empty._replace(marks="".join(board))
    return made


@contextmanager
def editing(board: Board | list[str]) -> Iterator[Board]:
    """Lend either kind of board as a Board; a list gets the changes afterwards."""
    if not isinstance(board, Board | list):
        raise TypeError(f"board must be a Board or a list, not {type(board).__name__}")
    lent = _as_board(board)
    try:
        yield lent
    finally:
        if isinstance(board, list):
            board[:] = lent._grid.marks
