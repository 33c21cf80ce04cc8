"""Marks and hints that are easy to get wrong."""

import random
from itertools import pairwise

import pytest

import reference
from answers import PLAIN, spoilt, with_game
from naughts._checker.judging.games import uneven

PICK = "random.choice(open_slots(board))"
PLAY_GAMES = PLAIN[PLAIN.index("def play_games") :]
UNFAIR = [
    "s[random.randint(0, len(s)) - 1]",
    "s[round(random.random() * (len(s) - 1))]",
    "s[random.randint(0, 8) % len(s)]",
]
FAIR = "s[int(random.random() * len(s))]"


def only_fault(found):
    """The function that fails, its points and its one problem."""
    (check,) = (check for check in found.checks if check.status != "passed")
    (problem,) = check.problems
    return check.name, check.points, problem


def test_each_open_cell_must_have_an_equal_chance(report):
    found = report(spoilt(PICK, f"(lambda s: {UNFAIR[0]})(open_slots(board))"))
    name, points, problem = only_fault(found)
    assert (name, points, problem.kind) == ("tic_tac_toe", 8, "uneven")
    assert found.by_hand is None


@pytest.mark.parametrize("pick", [*UNFAIR, FAIR])
def test_and_the_verdict_is_no_matter_of_luck(pick):
    def moves(choose):
        for _ in range(500):
            game = ["-" * 9]
            while reference.winner(board := game[-1]) == "-":
                cell = choose([c for c in range(9) if board[c] == "-"])
                game.append(board[:cell] + "OX"[len(game) % 2] + board[cell + 1 :])
            yield from pairwise(game)

    choose = eval(f"lambda s: {pick}", {"random": random.Random(0)})
    assert {not uneven(moves(choose), "") for _ in range(10)} == {pick == FAIR}


RECURSIVE = """\
def play_games(n, x=0, o=0, d=0):
    if n == 0:
        return print(f"X wins: {x}\\nO wins: {o}\\nDraws: {d}")
    result = tic_tac_toe()
    play_games(n - 1, x + (result == "X"), o + (result == "O"), d + (result == "D"))
"""
AGAIN = """\
def play_games(n):
    x = o = d = 0
    for _ in range(n):
        if tic_tac_toe() == 'X':
            x += 1
        elif tic_tac_toe() == 'O':
            o += 1
        elif tic_tac_toe() == 'D':
            d += 1
    print(f"X wins: {x}\\nO wins: {o}\\nDraws: {d}")
"""


@pytest.mark.parametrize(
    ("changes", "points", "call", "hint"),
    [
        ((PLAY_GAMES, RECURSIVE), 3.2, "play_games(10000)", "inside one another"),
        (("results.count('X')", "f\"{results.count('X'):,}\""), 4, "(10000)", "comma"),
        ((PLAY_GAMES, AGAIN), 2.8, "play_games(5)", "keep its result"),
        ((PLAY_GAMES, AGAIN.replace("elif", "if")), 2, "play_games(5)", "keep its"),
    ],
)
def test_play_games(report, changes, points, call, hint):
    name, earned, problem = only_fault(report(spoilt(*changes)))
    assert (name, earned) == ("play_games", points)
    assert problem.call.endswith(call)
    assert hint in problem.hint


def test_no_games_are_not_asked_for(report):
    assert report(spoilt("results = []", "results = []; 1 / n")).passed


@pytest.mark.parametrize(
    ("changes", "function", "points"),
    [
        (
            ("slots.append(cell)", "slots.append(cell); board[cell] = cell"),
            "open_slots",
            4,
        ),
        (("    return '-'\n", "    board.sort()\n    return '-'\n"), "winner", 8),
    ],
)
def test_the_function_that_changes_its_board_pays(report, changes, function, points):
    name, earned, problem = only_fault(report(spoilt(*changes)))
    assert (name, earned, problem.kind) == (function, points, "changes-board")


NUMBERS = """
    def tic_tac_toe():
        board = [0] * 9
        for side, cell in zip([2, 1] * 5, random.sample(range(9), 9)):
            board[cell] = side
            for a, b, c in [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7),
                            (2, 5, 8), (0, 4, 8), (2, 4, 6)]:
                if board[a] == board[b] == board[c] == side:
                    return ' XO'[side]
        return 'D'"""


@pytest.mark.parametrize("code", [NUMBERS, NUMBERS.replace("return 'D'", "return")])
def test_an_unseen_game_that_is_wrong_never_beats_a_seen_one(report, code):
    unseen, seen = report(with_game(code)), report(spoilt("mark = 'X'", "mark = 'O'"))
    assert unseen.mark == seen.mark == 34
    assert "could not be seen" in unseen.by_hand
    assert seen.by_hand is None


def test_the_right_odds_behind_a_dummy_loop_are_flagged(report):
    code = """
        def tic_tac_toe():
            for _ in range(20):
                luck = random.randrange(1260)
            return 'X' if luck < 737 else 'O' if luck < 1100 else 'D'"""
    assert "could not be seen" in report(with_game(code)).by_hand


@pytest.mark.parametrize(
    "changes",
    [
        ("sleep):\n    found = []", "sleep, found=[]):"),
        ("board):\n    slots = []", "board, slots=[]):"),
    ],
)
def test_a_default_that_remembers_is_named(report, changes):
    assert "such as out=[]" in only_fault(report(spoilt(*changes)))[2].hint


def test_names_compared_with_is(report):
    code = spoilt("grades[i] == life[j] ==", "grades[i] is life[j] is")
    name, points, problem = only_fault(report(code))
    assert (name, points, problem.kind) == ("wizards", 8, "is")
    assert problem.code == "if grades[i] is life[j] is sleep[k]:"


def test_an_is_that_does_no_harm_is_not_blamed(report):
    code = spoilt("return found", "return [] if found is None else found[:1]")
    assert only_fault(report(code))[2].hint == "It loses a name."
