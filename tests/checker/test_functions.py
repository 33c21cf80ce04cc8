"""Planted mistakes in each of the five functions."""

import ast
from collections import Counter
from functools import partial

import numpy
import pytest

import reference
from answers import PLAIN, commented, spoilt
from naughts._checker.judging.cases import boards, check_cases
from naughts._checker.judging.printing import check_play_games
from naughts._checker.judging.rates import RESULTS, are_right, check_tic_tac_toe

check_open_slots = partial(check_cases, "open_slots")
check_winner = partial(check_cases, "winner")
check_wizards = partial(check_cases, "wizards")

NO_DIAGONAL = ", (2, 4, 6)", ""
NO_COLUMN = " (1, 4, 7),", ""
BLANKS = "board[c] != '-':", "board[c]:"
LAST_MOVE = (
    "def winner(board):",
    "def winner(board):\n    if '-' not in board: return 'D'",
)


def test_the_boards_are_those_that_play_can_reach():
    assert len(boards()) == len(set(boards())) == 5478
    results = Counter(map(reference.winner, boards()))
    assert results == {"X": 626, "O": 316, "D": 16, "-": 4520}


@pytest.mark.parametrize(
    ("changes", "hint"),
    [
        ((" == sleep[k]:", ":"), "keeps a name"),
        (("while i < len(grades)", "while i < len(grades) - 1"), "loses a name"),
        (("append(grades[i])", "append(grades[i]); break"), "loses a name"),
        (("grades[i] == life[j] ==", "grades[i] is life[j] =="), "loses a name"),
        (("return found", "return found[:9]"), "loses a name"),
        (("return found", "return found * 2"), "repeats a name"),
        (("return found", "return found or None"), "return a list"),
        (("return found", "return tuple(found)"), "return a list"),
        (("return found", "return iter(found)"), "return a list"),
        (("return found", "print(found)"), "prints its answer"),
        (("found = []", "found = []; grades[0]"), "the list is empty"),
    ],
)
def test_wizards(problems, changes, hint):
    (problem,) = problems(check_wizards, spoilt(*changes))
    assert hint in problem.hint
    lists = ast.literal_eval(problem.call.removeprefix("wizards"))
    assert all(names == sorted(set(names)) for names in lists)
    assert problem.expected == repr(sorted(set.intersection(*map(set, lists))))
    assert problem.got != problem.expected


@pytest.mark.parametrize(
    ("changes", "hint"),
    [
        (("append(cell)", "append(cell + 1)"), "count from 0"),
        (("in range(9)", "in range(8)"), "last cell"),
        (("in range(9)", "in range(1, 9)"), "first cell"),
        (("append(cell)", "append(board.index('-'))"), "list.index"),
        (("    return slots", "            return slots"), "too soon"),
        (("    return slots", "        return slots"), "inside the loop"),
        (("board[cell] == '-'", "board[cell] != '-'"), "taken cells"),
        (("return slots", "return slots[::-1]"), "low to high"),
        (("return slots", "return slots or None"), "list the indexes"),
    ],
)
def test_open_slots(problems, changes, hint):
    (problem,) = problems(check_open_slots, spoilt(*changes))
    assert hint in problem.hint


@pytest.mark.parametrize(
    ("changes", "hints"),
    [
        (NO_DIAGONAL, ["diagonal from the top right: cells 2, 4 and 6"]),
        (NO_COLUMN, ["middle column"]),
        (("(0, 4, 8), (2, 4, 6)", ""), ["left: cells 0, 4 and 8; and the diagonal"]),
        (
            ("(2, 4, 6)", "(2, 4, 7)"),
            ["top right: cells 2, 4 and 6. It sees a line where"],
        ),
        (BLANKS, ["Three blanks"]),
        ((*BLANKS, "board[a]\n", "'XO'[board[a] != 'X']\n"), ["Three blanks"]),
        (LAST_MOVE, ["last move"]),
        ((*NO_DIAGONAL, *BLANKS, *LAST_MOVE), ["top right", "blanks", "last move"]),
        (("board[c] != '-':", "board[c] == 'X':"), ["a line of O"]),
        (("board[c] != '-':", "board[c] == 'x':"), ["never finds a line."]),
        (("board[a]\n", "'XO'[board[a] == 'X']\n"), ["loser"]),
        (("board[a]\n", "board[a].replace('O', '0')\n"), ["not zero"]),
        (("if '-' not in board", "if board.count('-') < 2"), ["cells are still open"]),
        (("return 'D'", "pass"), ["full board"]),
        (("    return '-'\n", ""), ["while the game goes on"]),
    ],
)
def test_winner(problems, changes, hints):
    found = problems(check_winner, spoilt(*changes))
    assert len(found) == len(hints)
    for hint in hints:
        (problem,) = (problem for problem in found if hint in problem.hint)
        board = ast.literal_eval(problem.call.removeprefix("winner"))
        assert problem.expected == repr(reference.winner(board)) != problem.got


def test_one_wrong_board_is_found_and_given_no_false_cause(problems):
    slip = "def winner(board):\n    if board == list('XOXOX-X-O'): return 'O'"
    (problem,) = problems(check_winner, spoilt("def winner(board):", slip))
    assert problem.message == "It is wrong on 1 of 5,478 boards."
    assert (problem.expected, problem.got, problem.hint) == ("'X'", "'O'", None)


def test_boards_that_play_cannot_reach_are_not_asked(problems):
    fussy = (
        "def winner(board):\n    assert board.count('X') - board.count('O') in (0, 1)"
    )
    assert not problems(check_winner, spoilt("def winner(board):", fussy))


LOOP = "while winner(board) == '-'"


@pytest.mark.parametrize(
    ("changes", "hint"),
    [
        (("mark = 'X'", "mark = 'O'; board[4] = 'X'"), "picks fairly"),
        (("random.choice(open_slots(board))", "open_slots(board)[0]"), "ends alike"),
        (("mark = 'X'", "mark = 'X'; random.seed(1)"), "ends alike"),
        ((LOOP, "for _ in range(5)"), "stops too soon"),
        (("return winner(board)", "print(winner(board))"), "prints its answer"),
        (("import random", ""), "import random"),
    ],
)
def test_tic_tac_toe(problems, changes, hint):
    (problem,) = problems(check_tic_tac_toe, spoilt(*changes))
    assert problem.call == "tic_tac_toe()"
    assert hint in problem.hint


EXACT = numpy.array([737 / 1260, 121 / 420, 8 / 63])


def judged(generator, chances):
    results = Counter()
    while (verdict := are_right(results)) is None:
        counts = generator.multinomial(10_000, chances).tolist()
        results.update(dict(zip(RESULTS, counts, strict=True)))
    assert 20_000 <= results.total() <= 70_000
    return verdict


@pytest.mark.parametrize("shift", [(0, 0, 0), (2, -2, 0), (-2, 1, 1), (1, 1, -2)])
def test_right_rates_pass_and_two_points_out_fails(shift):
    generator, chances = numpy.random.default_rng(0), EXACT + numpy.array(shift) / 100
    assert {judged(generator, chances) for _ in range(2000)} == {not any(shift)}


def test_a_game_that_is_two_points_out(problems):
    """Every game that is seen is right, but a few more are given to X."""
    biased = "mark = 'X'\n    if random.random() < 0.05: return 'X'"
    (problem,) = problems(check_tic_tac_toe, spoilt("mark = 'X'", biased))
    assert problem.expected == "about X 58.5%, O 28.8%, D 12.7%"
    assert problem.got.startswith(("X 60.", "X 61."))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (("range(n)", "range(n - 1)"), "wrong number of times"),
        (("append(tic_tac_toe())", "append(tic_tac_toe() and tic_tac_toe())"), "times"),
        (("tic_tac_toe())", "random.choice('XOD'))"), "wrong number of times"),
        (("count('O')", "count('D')"), "a count is not"),
        (("'X wins:'", "'X wins: '"), "two spaces after a colon"),
        (("'X wins:'", "'X Wins:'"), "spaces, capitals"),
        (("'Draws:'", "'Ties:'"), "exactly these"),
        (("mark = 'X'", "mark = 'X'; print(board)"), "extra lines"),
        (("count('D'))", "count('D')); return results"), "return nothing"),
        (("    print('X", "    return\n    print('X"), "must print"),
        (("results = []", "results = []; 1 / (n - 1)"), "raised an exception"),
    ],
)
def test_play_games(problems, changes, words):
    (problem,) = problems(check_play_games, spoilt(*changes))
    assert problem.call.startswith("play_games(")
    assert words in f"{problem.message} {problem.hint}"


def test_play_games_is_judged_without_a_tic_tac_toe_that_works(report):
    alone = PLAIN[PLAIN.index("def play_games") :]
    assert report(commented(alone)).mark == 5
    assert 0 < report(spoilt("count('O')", "count('D')", code=alone)).mark < 5
