"""Whole games through a pipe."""

import re
import shlex

import pytest

import naughts
from helpers import needs, python
from naughts._terminal.parsing import parse_size

X_WINS = ["1", "", "1", "4", "2", "5", "3"]


def play(*lines, options="", **env):
    stdin = "".join(f"{line}\n" for line in lines).encode("utf-8", "surrogateescape")
    done = python("-m", "naughts", *shlex.split(options), stdin=stdin, **env)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def resume_options(output):
    return re.search(r'python(?:3(?:\.\d+)?|\.exe"?)? -m naughts (.*)', output)[1]


def test_two_games_and_the_score():
    draw = ["begin", "3 X 3", *"123546879"]
    output = play("x", *X_WINS, *draw, "QUIT", FORCE_COLOR="1")
    story = [
        "computer", "1. Begin the game\n2. Quit the game\n", "not a valid choice",
        "The game has begun", "15x15 k=5", "3 in a row wins", "X wins!",
        "Score: X 1, O 0, draws 0", "1. Begin the game", "It's a draw",
        "Score: X 1, O 0, draws 1", "Goodbye",
    ]  # fmt: skip
    assert re.search(".*".join(map(re.escape, story)), output, re.DOTALL)
    assert "\x1b" not in output
    assert "resume" not in output


def test_an_invalid_move_never_costs_the_turn():
    output = play("1", "99", "6", "0", "0 0", "-1 2", "a", "2", "1 1", "1 1", "2 2")
    assert "".join(re.findall("Player (.), your", output)) == "XXXXXXOOX"
    assert output.count("'a' is not a valid move") == 1


@pytest.mark.parametrize("leaving", [["quit", "2"], []], ids=["quit", "end of input"])
def test_a_game_can_be_resumed(leaving):
    options = resume_options(play("1", "3x5 k=4", "2 1", "3 1", "2 2", *leaving))
    assert options == "--position -----/XX---/O---- --k 4"
    output = play("1", "3 2", "2 3", "3 3", "2 4", "1", "q", "2", options=options)
    assert output.index("X wins!") < output.index("Grid size")


def test_the_resume_command_keeps_the_players():
    options = resume_options(play("1", "", "1", "computer", options="--think 0.5"))
    assert options == "--position X--/-O-/--- --k 3 --o computer --think 0.5"


@pytest.mark.parametrize("name", ["medium", "hard", "computer"])
def test_the_game_takes_the_levels(name):
    options = f"--position XX-/-O-/--- --o {name.upper()}"
    output = play("1", "undo", "7", "undo", "q", "2", options=options)
    assert f"Player O ({name}) plays c1." in output
    assert output.count("no move to undo") == 1
    assert resume_options(output) == f"--position XXO/-O-/--- --k 3 --o {name}"


def test_size_answers_the_question_for_every_game():
    output = play("1", "quit", "1", options="--size 4x6 --k 4")
    assert "Grid size" not in output
    assert output.count("4 in a row wins") == 2


def test_k_alone_is_the_default_for_the_question():
    assert "5 in a row wins" in play("1", "9", options="--k 5")


def test_machines_play_and_a_seed_repeats_them():
    options = "--x RANDOM --o computer --size 3 --seed "
    output = play(*"1" * 5, options=options + "1")
    assert re.findall(r"Score: X (\d)", output) == ["0"] * 5
    assert re.search(r"Player X \(random\) plays [abc][123]\.", output)
    assert output == play(*"1" * 5, options=options + "1")
    assert output != play(*"1" * 5, options=options + "2")


def test_what_was_typed_is_shown_as_plain_text():
    nasty = ["[bold]x[/red]", "\x1b[2J\a", "\udcff\udcfe", "9" * 10**6]
    output = play(*nasty, "1", *nasty, "", *nasty)
    assert output.count("'[bold]x[/red]' is not") == 3
    assert output.count("is not a valid") == 12
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "env",
    [
        {"PYTHONIOENCODING": "ascii"},
        pytest.param({"LC_ALL": "C"}, marks=needs("LC_ALL")),
    ],
)
def test_an_ascii_terminal(env):
    output = play("é", *X_WINS, "1", "12", **env)
    assert output.isascii()
    assert "X wins!" in output


def test_version_shows_the_backend():
    version = play(options="--version")
    assert re.match(rf"naughts \d\S+, {naughts.backend_info().name} backend", version)


@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_any_line_ends(line_end):
    done = python("-m", "naughts", stdin=line_end.join([*X_WINS, "2", ""]))
    assert done.stdout == play(*X_WINS, "2")


def test_the_computer_takes_over_for_one_game():
    output = play("1", "computer", "quit", "1", "5", "quit", options="--size 3")
    assert output.count("(computer) plays") == 1
    assert output.count("--x computer") == 1


@pytest.mark.parametrize(("k", "side"), [(4, 6), (5, 15), (7, 21), (30, 64)])
def test_every_size_that_is_offered_suits_k(k, side):
    output = play("1", "", options=f"--k {k}")
    assert f"Enter for {side}x{side}" in output
    assert f"{k} in a row wins" in output
    for size in re.split(", | or ", re.search(r"columns: (.*)\.", output)[1]):
        parse_size(size, k)


def test_k_outlasts_a_position():
    options = "--position X---/----/----/---- --k 4"
    assert play("1", "q", "1", "5", options=options).count("4 in a row wins") == 2


def test_gomoku_and_how_to_ask_for_five():
    output = play("1", " Gomoku", "H8", "q", "1", "4", "q", "1", "9", "q", "1", "15")
    assert f"{'-' * 7}X{'-' * 7}/{'/'.join(['-' * 15] * 7)} --k 5" in output
    assert re.findall("For five in a row, give the size as (.*),", output) == [
        "9x9 k=5"
    ]


def test_a_level_after_computer():
    output = play("1", "", "1", "computer best", "Computer  EASY")
    assert "'best' is not a level. They are 1 to 10, random, easy, medium" in output
    assert "Player O (easy) plays" in output
    assert resume_options(output).endswith("--o easy")


@pytest.mark.parametrize("typed", ["computer 6", "Computer level 6"])
def test_a_number_after_computer(typed):
    output = play("1", "", "1", "computer 11", typed)
    assert "'11' is not a level" in output
    assert "Player O (level 6) plays" in output
    assert resume_options(output).endswith("--o 6")


def test_the_moves_can_be_seen_during_a_game_and_after_it():
    output = play("moves", *X_WINS[:4], "moves", *X_WINS[4:], "moves")
    assert "'moves' is not a valid choice" in output
    assert "\n1. X a1  2. O a2\n" in output
    assert "\n1. X a1  2. O a2  3. X b1  4. O b2  5. X c1\n" in output


def test_the_menu_game_does_not_load_textual():
    done = python("-X", "importtime", "-m", "naughts", stdin="1\n\n5\n")
    assert "naughts.game.menu" in done.stderr
    assert "textual" not in done.stderr


def test_after_a_loss_review_says_why_and_undo_goes_back_in():
    lines = "1", "c2", " Review", "UNDO", "undo", "moves", "b2", "review"
    output = play(*lines, options="--moves 'a1 b1 b2 c3 a2' --x computer")
    story = [
        "X wins!", "Score: X 1", "2. O b1 is a blunder: it loses in 6. Better is b2",
        "Player O, your move", "1. X a1  2. O b1  3. X b2\n", "b2 is already taken",
        "The turning point was 2. O b1",
    ]  # fmt: skip
    assert re.search(".*".join(map(re.escape, story)), output, re.DOTALL), output


def test_a_game_that_is_undone_leaves_the_score():
    output = play(*X_WINS, "undo", "9", "6", "undo", "redo")
    assert re.findall("Score: (X ., O .)", output) == ["X 1, O 0", *["X 0, O 1"] * 2]


def test_nothing_to_review_or_undo():
    output = play("review", "undo", "1", "", "review", "quit", "undo")
    assert output.count("is not a valid choice") == 2
    assert "No move has been made" in output
    assert "no move to undo" in output


@pytest.mark.parametrize("word", ["analyse", "Analyze"])
def test_analyse_lists_the_best_moves_and_keeps_the_turn(word):
    output = play("1", word, "c1", options="--position XX-/OO-/---")
    assert re.search(r"c1 +100% +wins in 1 +c1\nc2 +50% +draws", output)
    assert "X wins!" in output


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("command", [[], ["engine"]], ids=["game", "engine"])
def test_utf_16_is_named(encoding, command):
    done = python("-m", "naughts", *command, stdin="1\r\n".encode(encoding))
    assert "as UTF-16 has: send the input as UTF-8" in done.stdout
    assert "not a" not in done.stdout


def test_a_resignation_is_scored_saved_and_can_be_undone(tmp_path):
    options = f"--size 3 --save {shlex.quote(str(tmp_path / 'game'))}"
    output = play("1", "b2", "resign", "undo", "a1", "resign", options=options)
    assert re.findall("Score: (.*),", output) == ["X 1, O 0", "X 0, O 1"]
    assert "X resigns. O wins!" in play(options=f"--resume {options.split(' ', 3)[3]}")
    review = python("-m", "naughts", "review", str(tmp_path / "game")).stdout
    assert "3x3, 3 in a row. O has won." in review
