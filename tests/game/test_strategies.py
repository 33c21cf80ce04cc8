"""Players that are not people."""

import copy
import pickle

import pytest

from helpers import either_board, first_cell, marks_on
from naughts import Position
from naughts.game import Board, GameState, Player


class Answerer(Player):
    """A machine that answers in text."""

    def _interaction(self):
        return "9"


class Delegator(Player):
    """A machine that marks the board itself."""

    def update_board(self, board):
        Player(self.symbol, first_cell).update_board(board)


class Watched(Player):
    """A person still."""

    def update_board(self, board):
        super().update_board(board)


@either_board
@pytest.mark.parametrize("strategy", ["random", "easy", "medium", "hard", first_cell])
def test_no_strategy_beats_the_computer(typed, capsys, new_board, strategy):
    game = GameState(Player("O", " Computer"), Player("X", strategy))
    assert game.game_loop(board := new_board()) in "OD"
    output = capsys.readouterr().out
    names = {"X": "" if callable(strategy) else f" ({strategy})", "O": " (computer)"}
    for mark, name in names.items():
        assert output.count(f"Player {mark}{name} plays") == marks_on(board).count(mark)


@either_board
@pytest.mark.parametrize(
    "machine",
    [
        *(Player("O", name) for name in ("random", "easy", "medium", "hard")),
        Player("O", lambda position: position.open_slots()[-1]),
        Answerer("O"),
        Delegator("O"),
    ],
)
def test_undo_goes_back_to_the_persons_move(typed, new_board, machine):
    typed += ["5", "undo", "quit"]
    GameState(Player("X"), machine).game_loop(board := new_board())
    assert marks_on(board) == "-" * 9


@either_board
def test_a_machines_opening_move_is_not_undone(typed, capsys, new_board):
    typed += ["undo", "quit"]
    GameState(Player("X", first_cell), Player("O")).game_loop(board := new_board())
    assert marks_on(board) == "X--------"
    assert "no move to undo" in capsys.readouterr().out


@pytest.mark.parametrize("person", [Player, Watched])
def test_between_people_undo_takes_back_one_move(typed, person):
    typed += ["5", "1", "undo", "quit"]
    GameState(Player("X"), person("O")).game_loop(board := Board())
    assert marks_on(board) == "----X----"


def test_a_strategy_moves_outside_a_turn_but_not_out_of_turn(capsys):
    x, o = Player("X", "easy"), Player("O", "medium")
    board = Board(Position.parse("XX-/-O-/---"))
    assert GameState(x, o).place(o, board).position.marks == "XXO-O----"
    with pytest.raises(ValueError, match="out of turn"):
        x.update_board(board)
    assert capsys.readouterr().out == ""


def test_a_bad_move_is_an_error_that_leaves_the_board_alone(typed):
    typed += ["5"]
    with pytest.raises(ValueError, match=r"O's strategy returned 4 for .*---/-X-/---"):
        GameState(Player("X"), Player("O", lambda _: 4)).game_loop(board := Board())
    assert marks_on(board) == "----X----"


@pytest.mark.parametrize(
    ("strategy", "error"), [("human", ValueError), (1.5, TypeError)]
)
def test_what_is_not_a_strategy(strategy, error):
    with pytest.raises(error, match="strategy must be 'random', 'easy'"):
        Player("X", strategy)


def test_copies_and_pickles(typed):
    game = GameState(
        Player("X", lambda _: 4), pickle.loads(pickle.dumps(Player("O", first_cell)))
    )
    board = pickle.loads(pickle.dumps(game.turn(Board())))  # It holds no function.
    assert marks_on(game.turn(copy.copy(board))) == "O---X----"


@either_board
def test_redo_brings_back_a_machines_reply(typed, new_board):
    typed += ["5", "9", "undo", "undo", "redo", "quit"]
    GameState(Player("X"), Player("O", first_cell)).game_loop(board := new_board())
    assert marks_on(board) == "O---X----"
