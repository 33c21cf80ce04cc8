"""Two players taking turns."""

import copy
from functools import cached_property
from typing import Any, TypeVar

from naughts._match import HUMAN
from naughts._terminal import wording
from naughts._terminal.console import WARNING, say
from naughts._terminal.drawing import COLOURS
from naughts.game import _lists
from naughts.game._board import Board, check_changeable, copy_marks, match_of
from naughts.game._hosted import HostedMatch
from naughts.game._player import Player, is_person, strategy_of
from naughts.position import other
from naughts.strategies import Strategy

AnyBoard = TypeVar("AnyBoard", Board, list[str])


class GameState:
    """A game between two players, given in either order. X moves first."""

    def __init__(self, p1: Player, p2: Player) -> None:
        if not (isinstance(p1, Player) and isinstance(p2, Player)):
            raise TypeError("p1 and p2 must both be Players")
        if not all(hasattr(player, "_plays_by") for player in (p1, p2)):
            raise TypeError("a subclass of Player must call super().__init__(symbol)")
        if p1.symbol == p2.symbol:
            raise ValueError(f"the symbols must differ, but both are {p1.symbol}")
        self._players = {p1.symbol: p1, p2.symbol: p2}

    def place(self, player: Player, old_board: AnyBoard) -> AnyBoard:
        """Return the board after this player's move, leaving old_board as it was.

        >>> x = Player("X", "easy")
        >>> "".join(GameState(x, Player("O")).place(x, list("XX-OO----")))
        'XXXOO----'
        """
        board = copy.copy(old_board)
        player.update_board(board)
        return board

    def turn(self, board: AnyBoard) -> AnyBoard:
        """Show the board and let the side to move play on it; return the board.

        After `quit`, Board.check_board is true of it until play goes on.

        >>> game = GameState(Player("X", "easy"), Player("O"))
        >>> board = game.turn(list("XX-OO----"))  # doctest: +ELLIPSIS
        <BLANKLINE>
        ...
        Player X (easy) plays c1.
        """
        match = self._join(board)
        with _lists.lending(match, board):
            _show(board)
            if match.is_over:
                raise ValueError("the game is over")
            self._play_turn(match, board)
        return board

    def game_loop(self, board: AnyBoard) -> str:
        """Play to the end. Return 'X', 'O' or 'D', or '-' if a player quit.

        >>> game = GameState(Player("X", "easy"), Player("O"))
        >>> game.game_loop(list("XX-OO----"))  # doctest: +ELLIPSIS
        <BLANKLINE>
        ...
        X wins!
        'X'
        """
        match = self._join(board)
        while not (match.is_over or Board.check_board(board)):
            self.turn(board)
        match = self._join(board)  # This withdraws a quit, which has done its work.
        if (result := match.result if match.is_over else "-") != "-":
            with _lists.lending(match, board):
                _show(board)
            say(wording.ending(match), COLOURS.get(result, "bold"))
        return result

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle has the players, but not the lists."""
        return {k: value for k, value in vars(self).items() if k != "_kept_matches"}

    @cached_property
    def _kept_matches(self) -> _lists.Matches:
        return {}

    def _play_turn(self, match: HostedMatch, board: Board | list[str]) -> None:
        while match.player_to_move == HUMAN:
            player = self._players[match.position.to_move]
            command = self._ask(player, match, board)
            if command in ("undo", "redo"):
                self._retrace(command, player, match, board)
                if match.is_over:
                    return
            elif command == "resign":
                match.resign(player.symbol)
                return
            elif command and command.startswith("computer"):
                match.hand_over(command.split()[-1])
            else:
                if not command and (strategy := strategy_of(player)) is not None:
                    _announce(match, strategy)
                return
        strategy = match.player_to_move
        match.play_strategy()
        copy_marks(match, board)
        _announce(match, strategy)

    def _join(self, board: Board | list[str]) -> HostedMatch:
        check_changeable(board)
        if isinstance(board, list):
            match = _lists.follow(board, self._kept_matches)
        else:
            match = match_of(board)
        if match.host is not None and match.host is not self:
            match.players = dict.fromkeys(self._players, HUMAN)
        match.host, match.command = self, None
        return match

    def _ask(
        self, player: Player, match: HostedMatch, board: Board | list[str]
    ) -> str | None:
        """Return the player's command, or None once they have moved."""
        before = match.position
        match.takes_commands, match.command = True, None
        try:
            player.update_board(board)
        finally:
            match.takes_commands = False
        if match.command:
            return match.command
        if self._join(board).position.marks.count("-") >= before.marks.count("-"):
            raise RuntimeError(
                f"{type(player).__name__}.update_board marked nothing: it must put "
                f"an {before.to_move} on an open cell of the board that it is given"
            )
        return None

    def _retrace(
        self, command: str, asker: Player, match: HostedMatch, board: Board | list[str]
    ) -> None:
        side = match.position.to_move
        people = "XO" if is_person(self._players[other(side)], asker) else side
        if (match.undo if command == "undo" else match.redo)(people):
            copy_marks(match, board)
            if not match.is_over:
                _show(board)
        else:
            say(wording.nothing_to(command), WARNING)


def _announce(match: HostedMatch, strategy: Strategy) -> None:
    if (cell := match.last_move) is not None:
        name = f" ({wording.player(strategy)})" if isinstance(strategy, str) else ""
        where = wording.cell_name(cell, match.position)
        say(f"Player {match.position.marks[cell]}{name} plays {where}.")


def _show(board: Board | list[str]) -> None:
    say()
    Board.display_board(board)
