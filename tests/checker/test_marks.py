"""One fault is one problem, and costs once."""

import json
from functools import partial

import pytest

from answers import PLAIN, commented, spoilt
from naughts._checker.judging.cases import check_cases
from naughts._checker.reporting.marks import read_rubric

check_winner = partial(check_cases, "winner")

RIGHT = commented(PLAIN)
FOR = "found = []", "found = []\n    for _ in life: pass\n    for _ in life: pass"
MAIN = commented("def main():\n    play_games(100000)\n")
# Its game would never end with a winner that is right.
OWN_WAY = "    return '-'\n", "", "winner(board) == '-'", "winner(board) is None"


@pytest.mark.parametrize(
    ("code", "kind", "mark"),
    [
        ("", "empty", 0),
        (spoilt("def winner(board):", "def winner(board)"), "syntax", 28),
        (spoilt("slots = []", "slots = = []") + "print 'done'", "syntax", 28),
        (RIGHT.replace("tic_tac_toe", "tictactoe"), "function-name", 32),
        (spoilt("def winner", "def check_winner"), "function-name", 32),
        (spoilt(*FOR), "for", 24),
        (RIGHT + "play_games(100000)\nprint('done')", "outside", 24),
        (f"{RIGHT}{MAIN}main()", "outside", 24),
        (PLAIN, "comments", 40),
        (spoilt(", (2, 4, 6)", ""), "missed-line", 37.2),
        (spoilt(*OWN_WAY), "winner", 35.3),
        (spoilt("def winner(board):", "def winner(_):\n    return '-'"), "winner", 30),
        (spoilt("def open_slots(board)", "def free(board)"), "no-function", 35),
        (spoilt("found = []", "found = []; grades[0]"), "exception", 37.2),
        (spoilt("return found", "return []"), "wizards", 30),
        (spoilt("mark = 'X'", "return random.choice('XOD')"), "no-game", 30),
        (spoilt("'X wins:'", "'X wins: '"), "double-space", 39),
        (spoilt("!= '-':", "in ('X', 'O'):").replace("'O", "'0"), "zero", 38),
        (spoilt("mark = 'O' if", "mark = '0' if"), "zero", 38),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 20 else "",
)  # fmt: skip
def test_one_fault(report, code, kind, mark):
    found = report(code)
    assert [p.kind for check in found.checks for p in check.problems] == [kind]
    assert (found.mark, found.out_of, found.passed) == (mark, 40, False)


def test_each_deduction_is_taken_once_and_a_mark_is_never_below_0(report):
    code = spoilt(*FOR, "def winner", "def Winner", "def open_slots", "def openslots")
    found = report(f"import os\nif True\n    pass\n{code}".replace("'Draws", "'Ties"))
    assert found.deductions == {"name": 8, "constraint": 16, "syntax": 12}
    assert found.mark == 3
    assert report("import os\ndef Winner(board): pass").mark == 0


def test_points_that_are_lost_to_a_fault_count_towards_its_deduction(report):
    found = report(spoilt("results = []", "results = []; n = int(input())"))
    assert (found.mark, found.deductions) == (24, {"constraint": 11})


def test_so_do_those_of_a_misspelt_function_that_cannot_be_judged(report):
    code = spoilt("def open_slots", "def openslots", "slots = []", "slots = empty()")
    found = report(code + "def empty(: return []")
    assert (found.mark, found.deductions) == (28, {"syntax": 7})


def test_a_stand_in_hides_no_fault(report):
    """This winner is right on each board, but spoils the game."""
    code = spoilt("    return '-'\n", "    random.seed(1)\n    return '-'\n")
    failed = [check.name for check in report(code).checks if check.problems]
    assert failed == ["tic_tac_toe"]


def test_nor_does_it_make_one(report):
    keep = "global last; last = board[a]; return last"
    code = spoilt("return board[a]", keep, "return winner(board)", "return last")
    assert report(code.replace("return 'D'", "last = 'D'; return last")).passed


def test_a_second_run_says_the_same(report):
    code = spoilt(
        "return found", "return list(set(grades + life))",
        "return slots", "return object()",
        "mark = 'X'", "mark = random.Random().choice('XO'); random.seed()",
        "results = []", "results = []; print(hash('X'), start)",
    ) + "start = random.random()"  # fmt: skip
    assert report(code) == report(code)


def test_a_rubric_changes_only_what_it_names():
    given = {"points": {"wizards": 2.5}, "percent_off": {"comments": 10}}
    rubric = read_rubric(json.dumps(given).encode("utf-8-sig"))
    assert (rubric.out_of, rubric.points["winner"]) == (32.5, 10)
    assert list(rubric.percent_off.values()) == [20, 40, 30, 10]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("wizards = 10", "is not JSON"),
        ("[" * 5000, "is not JSON"),
        ("[]", "must be an object"),
        ('{"points": 40}', "points must be an object"),
        ('{"wizards": 10}', "'wizards', not one of points, percent_off"),
        ('{"points": {"wizard": 10}}', "not one of wizards, open_slots"),
        ('{"points": {"winner": -1}}', "-1 for winner"),
        ('{"points": {"winner": NaN}}', "nan for winner"),
        ('{"points": {"winner": true}}', "True for winner"),
        (
            '{"percent_off": {"name": "20%"}}',
            "'20%' for name, not a number from 0 to 100",
        ),
        ('{"percent_off": {"name": 0.2}}', "write 20 for 20%"),
    ],
    ids=range(11),
)
def test_a_bad_rubric(text, words):
    with pytest.raises(ValueError, match=words):
        read_rubric(text.encode())
