import copy
import gc
import pickle
import re
import weakref

import pytest

from helpers import either_board, marks_on
from naughts import Position
from naughts.game import Board, GameState, Player

X, O = Player("X"), Player("O")  # noqa: E741


def board_of(text, k=3):
    return Board(Position.parse(text, k=k))


@pytest.mark.parametrize(
    ("marks", "over"),
    [
        ("---------", False),
        ("XX-X------------", False),
        ("OXOXXOXOX", True),
        ("OOO------", True),
        ("---X--X--X------", True),
    ],
)
def test_check_board_on_a_list(backend, marks, over):
    assert Board.check_board(list(marks)) is over
    assert Board.check_board(list(marks), True) is True


def test_check_board_on_a_board():
    assert Board.check_board(board_of("OX--/O-X-/---X/----"), gameover=False)
    board = board_of("OX--/O-X-/---X/----", k=4)
    assert not board.check_board(board)


@pytest.mark.parametrize(
    ("board", "error", "cause"),
    [
        (["-"] * 10, ValueError, "10 marks do not make a square"),
        (["-"] * 4, ValueError, "from 3 to 64"),
        ([*"--------", 9], ValueError, r"board\[8\]"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_bad_boards(board, error, cause):
    for method in (Board.check_board, Board.display_board):
        with pytest.raises(error, match=cause):
            method(board)


def test_display_board_uses_print(monkeypatch):
    printed = []
    monkeypatch.setattr("builtins.print", printed.append)
    Board.display_board(list("XXXO-----"))
    rows = [re.sub("[│|]", " ", line).split() for line in printed[0].splitlines()[2::2]]
    assert rows == [["1", "*X*", "*X*", "*X*"], ["2", "O"], ["3"], ["a", "b", "c"]]


@pytest.mark.parametrize("columns", [20, 80, 250])
@pytest.mark.parametrize("side", [3, 9, 10, 12, 19, 26, 64])
def test_every_mark_is_under_its_number(monkeypatch, capsys, side, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    cells = {(row, row * 5 % side) for row in range(side)} | {(0, side - 1)}
    Board.display_board(
        ["X" if divmod(c, side) in cells else "-" for c in range(side**2)]
    )
    output, seen = capsys.readouterr().out, set()
    for line in output.splitlines():
        if re.fullmatch(r"[ \d]+", line):
            numbers = {m.end() - 1: int(m[0]) for m in re.finditer(r"\d+", line)}
        elif line[:2].strip().isdigit():
            assert len(line) <= columns
            places = (m.start() for m in re.finditer("X", line))
            seen |= {(int(line[:2]) - 1, numbers[place] - 1) for place in places}
    assert seen == cells
    assert ("too wide" in output) == (3 * side + 3 > columns)


@pytest.mark.parametrize("columns", [20, 250])
@pytest.mark.parametrize("side", [3, 9, 12, 26, 27])
def test_every_letter_is_under_its_number(monkeypatch, capsys, side, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    Board.display_board(["-"] * side**2)
    seen = {}
    for line in capsys.readouterr().out.splitlines():
        if re.fullmatch(r"[ \d]+", line):
            numbers = {m.end() - 1: int(m[0]) for m in re.finditer(r"\d+", line)}
        elif re.fullmatch("( +[a-z])+", line):
            seen |= {numbers[m.start()]: m[0] for m in re.finditer("[a-z]", line)}
    letters = "abcdefghijklmnopqrstuvwxyz"[:side] if side <= 26 else ""
    assert seen == dict(enumerate(letters, 1))


@pytest.mark.parametrize("symbol", ["x", "Z", "", "XO", None])
def test_a_player_must_be_x_or_o(symbol):
    with pytest.raises(ValueError, match="'X' or 'O'"):
        Player(symbol)


def test_a_player_on_its_own(typed, capsys):
    assert str(O) == "Player O"
    typed += ["2 3"]
    assert O._interaction() == "2 3"

    marks = list("X--------")
    typed += ["1 1", "undo", "help", "9"]
    O.update_board(marks)
    assert "".join(marks) == "X-------O"
    output = capsys.readouterr().out
    assert "already taken by X" in output
    assert "Only a move will do" in output
    assert "A move is a row and a column" in output


def test_nobody_moves_after_the_end():
    with pytest.raises(ValueError, match="over"):
        O.update_board(board_of("XXX/OO-/---"))


def test_the_symbols_must_differ():
    with pytest.raises(ValueError, match="both are X"):
        GameState(X, Player("X"))
    with pytest.raises(TypeError, match="Players"):
        GameState("X", "O")


def test_place_returns_a_new_board(typed):
    old, marks = Board(), ["-"] * 9
    typed += ["5", "1"]
    assert GameState(X, O).place(X, old).position == Position.empty().play(4)
    assert GameState(X, O).place(X, marks) == list("X--------")
    assert (old.position, marks) == (Position.empty(), ["-"] * 9)


def test_turns_alternate_from_x_in_either_order(typed):
    game, board = GameState(O, X), Board()
    typed += ["1", "2"]
    assert game.turn(game.turn(board)) is board
    assert str(board.position) == "XO-/---/---"


@pytest.mark.parametrize(
    ("moves", "result", "ending"),
    [
        ("1 4 2 5 3", "X", "X wins!"),
        ("1 3 2 5 8 7", "O", "O wins!"),
        ("1 2 3 5 4 6 8 7 9", "D", "It's a draw"),
        ("1 2 3 4 5 6 8 7 9", "X", "X wins!"),
        ("undo 1 4 undo UNDO 4 1 5 2 9 3", "O", "O wins!"),
    ],
)
def test_game_loop(backend, typed, capsys, moves, result, ending):
    typed += moves.split()
    marks = ["-"] * 9
    assert GameState(X, O).game_loop(marks) == result
    assert Board.check_board(marks)
    assert capsys.readouterr().out.endswith(ending + "\n")


def test_a_game_that_was_quit_can_go_on(typed):
    game, board = GameState(X, O), board_of("XX-/OO-/---")
    typed += ["quit", "3"]
    assert game.game_loop(board) == "-"
    assert game.game_loop(board) == "X"


def test_a_subclass_can_make_its_own_moves(typed):
    class Scripted(Player):
        def _interaction(self):
            return next(moves)

    moves = iter("14253")
    assert GameState(Scripted("X"), Scripted("O")).game_loop(Board()) == "X"


def test_undo_against_the_computer_returns_to_the_persons_move(typed):
    board = Board()
    typed += ["1", "computer", "9", "undo", "quit"]
    GameState(X, O).game_loop(board)
    assert str(board.position) == "X--/-O-/---"


@pytest.mark.parametrize(
    ("position", "hint"),
    [
        (Position.parse("XX-/OO-/---"), "Hint: c1 wins in 1."),
        (Position.parse("XX-/-O-/---"), "Hint: c1 draws with perfect play."),
        (Position.parse("XX-/O--/---"), "c1 loses in 4, and no move saves the game."),
        (Position.empty(9, k=5), "%. Not proven."),
    ],
)
def test_hints(typed, capsys, position, hint):
    board = Board(position)
    typed += ["hint", "quit"]
    GameState(X, O).turn(board)
    assert hint in capsys.readouterr().out
    assert board.position == position


@either_board
def test_the_computer_takes_over_for_one_game(typed, capsys, new_board):
    game = GameState(X, O)
    typed += ["computer", "computer"]
    assert game.game_loop(new_board()) == "D"
    typed += ["computer", "quit"]
    assert game.game_loop(new_board()) == "-"
    capsys.readouterr()
    typed += "14253"
    assert game.game_loop(new_board()) == "X"
    assert "computer" not in capsys.readouterr().out


@either_board
def test_another_game_state_brings_its_own_players(typed, new_board):
    board = new_board()
    typed += ["1", "computer", "quit", "2", "9", "quit"]
    for _ in range(2):
        GameState(X, O).game_loop(board)
    assert marks_on(board) == "XX--O---O"


@either_board
def test_a_loop_of_turns_can_undo_hand_over_and_quit(typed, new_board):
    game, board = GameState(X, O), new_board()
    typed += ["5", "2", "undo", "undo", "1", "computer", "2", "q"]
    while not Board.check_board(board):
        game.turn(board)
    assert marks_on(board) == "XXO-O----"
    assert not Board.check_board(list("XXO-O----"))

    typed += ["7"]
    assert not Board.check_board(game.turn(board))


@either_board
def test_turns_on_copies_are_one_game(typed, new_board):
    game, board = GameState(X, O), new_board()
    typed += ["1", "computer", "9", "undo", "2", "quit"]
    while not Board.check_board(board):
        board = game.turn(copy.copy(board))
    assert marks_on(board) == "XXO-O----"


@either_board
def test_after_game_loop_a_game_that_was_quit_is_not_over(typed, new_board):
    typed += ["1", "quit"]
    GameState(X, O).game_loop(board := new_board())
    assert not Board.check_board(board)


def test_a_list_that_is_wiped_is_a_new_game(typed, capsys):
    game, marks = GameState(X, O), ["-"] * 9
    typed += ["1", "computer", "quit"]
    game.game_loop(marks)
    marks[:] = "-" * 9
    typed += ["undo", "9", "8", "quit"]
    game.game_loop(marks)
    assert "".join(marks) == "-------OX"
    assert "no move to undo" in capsys.readouterr().out


def test_a_list_keeps_its_game_however_many_others_are_played(typed):
    game, marks = GameState(X, O), ["-"] * 9
    typed += ["1", "computer", "quit"]
    game.game_loop(marks)
    for player in [game, GameState(X, O)] * 60:
        typed += ["5"]
        player.turn(["-"] * 9)
    typed += ["2", "undo", "undo", "quit"]
    game.game_loop(marks)
    assert "".join(marks) == "-" * 9


def test_a_copy_of_a_list_does_not_take_its_game_away(typed):
    game, marks = GameState(X, O), ["-"] * 9
    typed += ["1", "computer", "quit", "2", "9", "2", "quit"]
    game.game_loop(marks)
    game.turn(game.turn(twin := marks.copy()))
    assert "".join(twin) == "XXO-O----"
    game.turn(game.turn(twin))
    assert Board.check_board(twin)
    game.game_loop(marks)
    assert "".join(marks) == "XXO-O----"


def test_equal_lists_look_alike_between_turns(typed, capsys):
    typed += ["5"]
    marks, pictures = GameState(X, O).turn(["-"] * 9), []
    for board in (marks, marks.copy()):
        capsys.readouterr()
        Board.display_board(board)
        pictures.append(capsys.readouterr().out)
    assert pictures[0] == pictures[1]


def test_the_last_move_on_a_list_is_shown_to_the_end(typed, capsys):
    typed += "14253"
    GameState(X, O).game_loop(["-"] * 9)
    assert re.findall(r"\[([XO])\]", capsys.readouterr().out) == list("XOXOX")


def test_quit_leaves_the_loop_of_each_list_even_with_no_game_kept(typed):
    boards = [["-"] * 9, ["-"] * 9]
    typed += ["1", "5", "quit", "9", "quit"]
    while playing := [board for board in boards if not Board.check_board(board)]:
        for board in playing:
            GameState(X, O).turn(board)
    assert list(map("".join, boards)) == ["X--------", "----X---O"]


def test_lists_are_let_go_with_their_game_or_once_they_are_finished(typed):
    class Marks(list):
        """Unlike a plain list, it can be weakly referenced."""

    def played(*lines):
        typed.extend(lines)
        game.game_loop(marks := Marks("-" * 9))
        return weakref.ref(marks)

    game = GameState(X, O)
    finished, unfinished = played(*"14253"), played("1", "quit")
    assert (finished(), unfinished()) == (None, list("X--------"))
    game = None
    gc.collect()
    assert unfinished() is None


def test_a_pickled_game_leaves_its_lists_behind(typed):
    game = GameState(X, O)
    typed += ["5", "1"]
    marks = game.turn(["-"] * 9)
    assert b"Match" not in (stored := pickle.dumps(game))
    assert "".join(pickle.loads(stored).turn(marks)) == "O---X----"


class Searcher(Player):
    """Wins if it can, trying each cell on the list itself, or else takes the first."""

    def update_board(self, board):
        cells = [cell for cell, mark in enumerate(board) if mark == "-"]
        for cell in cells:
            board[cell] = self.symbol
            if Board.check_board(board):
                return
            board[cell] = "-"
        board[cells[0]] = self.symbol


def test_a_subclass_gets_the_list_and_undo_goes_back_past_its_move(typed, capsys):
    marks = ["-"] * 9
    typed += ["5", "undo", "9", "8", "6"]
    assert GameState(X, Searcher("O")).game_loop(marks) == "O"
    assert "".join(marks) == "OOO--X-XX"
    assert "no move to undo" not in capsys.readouterr().out


@either_board
def test_a_subclass_gets_the_very_board_and_keeps_the_commands(typed, new_board):
    class Watched(Player):
        def update_board(self, given):
            assert given is board
            super().update_board(given)

    board = new_board()
    typed += ["1", "undo", "hint", "5", "quit"]
    assert GameState(Watched("X"), Watched("O")).game_loop(board) == "-"
    assert marks_on(board) == "----X----"


@pytest.mark.parametrize(
    ("board", "change"),
    [
        (Board(), lambda board: None),
        (list("---------"), lambda board: ["X", *board[1:]]),
        (list("XO-------"), lambda board: board.__setitem__(1, "X")),
        (list("XO-------"), lambda board: board.__setitem__(0, "-")),
    ],
    ids=["nothing", "a new list", "a taken cell", "rubbing out"],
)
def test_an_update_board_that_marks_nothing_is_an_error(board, change):
    class Idle(Player):
        def update_board(self, board):
            return change(board)

    with pytest.raises(RuntimeError, match=r"Idle\.update_board marked nothing"):
        GameState(Idle("X"), O).game_loop(board)


def test_marks_out_of_turn(typed):
    board = Board()
    typed += ["1", "2", "5", "computer", "quit"]
    O.update_board(board)
    with pytest.raises(ValueError, match="impossible counts"):
        _ = board.position
    X.update_board(board)
    assert board.position.marks == "OX-------"
    GameState(X, O).game_loop(board)
    assert board.position.marks == "OX--X--O-"


@either_board
def test_redo(typed, capsys, new_board):
    typed += ["redo", "1", "computer", "undo", "redo", "redo", "quit"]
    GameState(X, O).game_loop(board := new_board())
    assert marks_on(board) == "X---O----"
    output = capsys.readouterr().out
    assert (output.count("no move to redo"), output.count("plays")) == (2, 1)


def test_redo_keeps_marks_that_were_out_of_turn_and_outlives_a_copy(typed):
    typed += ["1", "2", "undo", "undo", "quit", "redo", "redo", "quit"]
    O.update_board(board := Board())
    X.update_board(board)
    GameState(X, O).game_loop(board)
    GameState(X, O).game_loop(board := copy.copy(board))
    assert marks_on(board) == "OX-------"


def test_the_classes_write_no_files(typed, monkeypatch, tmp_path, state_folder):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    typed += ["5", "quit"]
    GameState(X, O).game_loop(Board())
    assert not any(tmp_path.iterdir())
    assert not state_folder.exists()


def test_a_subclass_that_skips_init_is_told_before_the_game_begins():
    class Hasty(Player):
        def __init__(self):
            self.symbol = "O"

    with pytest.raises(TypeError, match=r"must call super\(\).__init__"):
        GameState(Player("X"), Hasty())


@either_board
def test_resigning_ends_game_loop_with_the_other_sides_win(typed, capsys, new_board):
    typed += ["5", " Resign "]
    game, board = GameState(X, O), new_board()
    assert game.game_loop(board) == game.game_loop(board) == "X"
    assert "O resigns. X wins!" in capsys.readouterr().out
    assert marks_on(board) == "----X----"


@either_board
def test_resigning_leaves_a_loop_of_turns(typed, new_board):
    typed += ["resign"]
    game, board = GameState(X, O), new_board()
    while not Board.check_board(board):
        game.turn(board)
    with pytest.raises(ValueError, match="the game is over"):
        game.turn(board)


def test_a_board_that_was_resigned_stays_so_in_a_pickle(typed):
    typed += ["resign"]
    GameState(X, O).turn(board := Board())
    assert GameState(X, O).game_loop(pickle.loads(pickle.dumps(board))) == "O"
