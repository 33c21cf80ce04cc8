"""Games that break the rules, and right ones in styles that could be misread."""

from itertools import pairwise, product

import pytest

import reference
from answers import ODD, PLAIN, RECURSIVE, spoilt, with_game
from naughts._checker.judging.games import judge
from naughts._checker.judging.rates import check_tic_tac_toe
from naughts._checker.running.child.stand_ins import stand_in

LINES = "[(0,1,2), (3,4,5), (6,7,8), (0,3,6), (1,4,7), (2,5,8), (0,4,8), (2,4,6)]"

VISIBLE = {
    "a list of turns, and one of the marks so far": """
        def tic_tac_toe():
            board, turns, log = ['-'] * 9, list('XOXOXOXOX'), ['-'] * 9
            for move in range(9):
                log[move] = turns[move]
                board[random.choice(open_slots(board))] = turns[move]
                if winner(board) != '-':
                    return winner(board)""",
    "rows, and its own search for lines": """
        def tic_tac_toe():
            grid = [[' '] * 3 for _ in range(3)]
            for mark in 'XOXOXOXOX':
                r, c = random.randrange(3), random.randrange(3)
                while grid[r][c] != ' ':
                    r, c = random.randrange(3), random.randrange(3)
                grid[r][c] = mark
                near = [grid[r], [g[c] for g in grid], [grid[i][i] for i in range(3)]]
                if [mark] * 3 in near + [[grid[i][2 - i] for i in range(3)]]:
                    return mark
            return 'D'""",
    "a new string at each call": """
        def tic_tac_toe(board='-' * 9, mark='X'):
            if winner(board) != '-':
                return winner(board)
            cell = random.choice(open_slots(board))
            new = board[:cell] + mark + board[cell + 1:]
            result = tic_tac_toe(new, 'XO'[mark == 'X'])
            return result""",
    "a board built again for each look": """
        def tic_tac_toe():
            order = random.sample(range(9), 9)
            for moves in range(5, 10):
                board = ['-'] * 9
                for cell in order[:moves:2]:
                    board[cell] = 'X'
                for cell in order[1:moves:2]:
                    board[cell] = 'O'
                if winner(board) != '-':
                    return winner(board)""",
    "a global that is cleared a cell at a time": """
        board = ['-'] * 9
        def tic_tac_toe():
            for cell in range(9):
                board[cell] = '-'
            for mark in 'XOXOXOXOX':
                board[random.choice(open_slots(board))] = mark
                if winner(board) != '-':
                    return winner(board)""",
    "moves taken back on the way out": """
        def tic_tac_toe(board=['-'] * 9, mark='X'):
            cell = random.choice(open_slots(board))
            board[cell] = mark
            result = winner(board)
            if result == '-':
                result = tic_tac_toe(board, 'XO'[mark == 'X'])
            board[cell] = '-'
            return result""",
    "a dictionary, and a last move that is never written": f"""
        def tic_tac_toe():
            board = dict.fromkeys(range(9))
            for mark, cell in zip('XOXOXOXOX', random.sample(range(9), 9)):
                mine = {{cell}} | {{c for c in board if board[c] == mark}}
                if any(map(mine.issuperset, {LINES})):
                    return mark
                board[cell] = mark
            return 'D'""",
    "cells in the order of a magic square": """
        def tic_tac_toe():
            board = ['-'] * 9
            for mark, cell in zip('XOXOXOXOX', random.sample(range(9), 9)):
                board[cell] = mark
                mine = [n for n in range(9) if board[n] == mark != '-' and n != cell]
                if any(a + b + cell == 12 for a in mine for b in mine if a < b):
                    return mark
            return 'D'""",
}
INVISIBLE = {
    "bits": """
        def tic_tac_toe():
            sides, lines = [0, 0], (7, 56, 448, 73, 146, 292, 273, 84)
            for move, cell in enumerate(random.sample(range(9), 9)):
                sides[move % 2] |= 1 << cell
                for line in lines:
                    if sides[move % 2] & line == line:
                        return 'XO'[move % 2]
            return 'D'""",
    "the time of each move, from a generator of its own": f"""
        def tic_tac_toe():
            when = random.Random().sample(range(9), 9)
            ends = [max(when[a], when[b], when[c]) for a, b, c in {LINES}
                    if when[a] % 2 == when[b] % 2 == when[c] % 2]
            return 'XO'[min(ends) % 2] if ends else 'D'""",
    "one expression": f"""
        def tic_tac_toe():
            o = random.sample(range(9), 9)
            return next(('OX'[n % 2] for n in range(5, 10)
                if any(map(set(o[n - 1::-2]).issuperset, {LINES}))), 'D')""",
}


def seen(program):
    return judge(program.call("tic_tac_toe", [()] * 500, watch=True))


@pytest.mark.parametrize(
    "code",
    [PLAIN, RECURSIVE, ODD, *map(with_game, VISIBLE.values())],
    ids=["plain", "recursive", "shuffled", *VISIBLE],
)
def test_a_right_game_in_any_style_is_not_blamed(load, code):
    games = seen(load(code))
    assert games.is_visible
    assert games.right
    assert not games.is_sure


@pytest.mark.parametrize("style", INVISIBLE)
def test_a_game_that_cannot_be_seen_is_not_blamed(load, style):
    assert seen(load(with_game(INVISIBLE[style]))) == (None, False, 0, False)


def test_and_passes_but_is_flagged(report):
    found = report(with_game(INVISIBLE["bits"]))
    assert found.passed
    assert found.by_hand == "500 of 500 watched games could not be seen."


LOOP = "while winner(board) == '-'"
MOVE = "board[random.choice(open_slots(board))] = mark"
TURNS = "mark = 'O' if mark == 'X' else 'X'"
PICK, RESULT = "choice(open_slots(board))", "return winner(board)"
NEW = "    board = ['-'] * 9\n"
EARLY = f"{LOOP} and board.count('-') > 1"
LATE = f"{LOOP} or mark == 'O' and '-' in board"
OWN_JUDGE = (
    "for a, b, c in [(0,1,2), (3,4,5), (6,7,8), (0,3,6), (1,4,7), (2,5,8), (0,4,8)]:\n"
    "            if board[a] == board[b] == board[c] == mark: return mark\n"
    f"        {TURNS}"
)


@pytest.mark.parametrize(
    ("changes", "kind", "words"),
    [
        ((LOOP, LATE), "after-win", "O moves after X has won"),
        ((LOOP, "while '-' in board"), "after-win", "after X has won"),
        (
            (LOOP, "while '-' in board", TURNS, OWN_JUDGE, RESULT, "return 'D'"),
            "after-win",
            "X has the diagonal from the top right",
        ),
        (("mark = 'X'", "mark = 'O'"), "turn-order", "O moves out of turn"),
        (("mark = 'X'", "mark = random.choice('XO')"), "turn-order", "O moves out"),
        (
            (MOVE, MOVE.replace("mark", "'OXXOXOXOX'[9 - board.count('-')]")),
            "turn-order",
            "O moves out of turn",
        ),
        (
            (MOVE, MOVE.replace("mark", "'XXOOXOXOX'[9 - board.count('-')]")),
            "turn-order",
            "X moves out of turn",
        ),
        ((PICK, "randrange(9)"), "taken-cell", "taken cell"),
        (
            (MOVE, "if board[c := random.randrange(9)] == '-': board[c] = mark"),
            "turn-order",
            "out of turn",
        ),
        (
            (RESULT, "return random.choices('XOD', (585, 288, 127))[0]"),
            "wrong-result",
            "whose result is",
        ),
        ((RESULT, f"{RESULT} if '-' in board else 'D'"), "wrong-result", "last move"),
        (
            (LOOP, EARLY, RESULT, f"{RESULT}.replace('-', 'D')"),
            "too-soon",
            "not over",
        ),
        ((NEW, "", "toe():", "toe(board=['-'] * 9):"), "old-board", "last one's board"),
        ((NEW, "", "random\n", f"random\n{NEW[4:]}"), "old-board", "last one's board"),
    ],
)
def test_a_game_that_breaks_a_rule_is_shown(problems, changes, kind, words):
    (problem,) = problems(check_tic_tac_toe, spoilt(*changes))
    assert problem.kind == kind
    assert words in f"{problem.message} {problem.hint}"
    for before, after in pairwise(["-" * 9, *problem.game]):
        assert sum(a != b for a, b in zip(before, after, strict=True)) == 1
    if kind == "after-win":
        *going, won, _ = map(reference.winner, problem.game)
        assert (set(going), won) == ({"-"}, "X")


def test_a_late_look_is_seen_with_two_moves_on_a_line(problems):
    code = """
        def tic_tac_toe():
            board, cells = ['-'] * 9, random.sample(range(9), 9)
            while len(cells) > 1 and winner(board) == '-':
                board[cells.pop()], board[cells.pop()] = 'XO'
            if winner(board) == '-':
                board[cells.pop()] = 'X'
            return winner(board)"""
    (problem,) = problems(check_tic_tac_toe, with_game(code))
    assert problem.message == "O moves after X has won."


@pytest.mark.parametrize(
    "body",
    [
        "return random.choice('X' * 58 + 'O' * 29 + 'D' * 13)",
        "r = random.random()\n    if r < .585: return 'X'\n    return 'OD'[r > .873]",
        "bag = []\n    for n in range(100): bag += 'XOD'[(n > 57) + (n > 86)]\n"
        "    winner(['-'] * 9)\n    return random.choice(bag)",
        "return 'X'",
    ],
)
def test_no_game(problems, body):
    code = with_game(f"def tic_tac_toe():\n    {body}")
    (problem,) = problems(check_tic_tac_toe, code)
    assert (problem.kind, problem.message) == ("no-game", "It plays no game.")


def test_the_stand_ins_are_right():
    winner, open_slots = stand_in("winner", None), stand_in("open_slots", None)
    for board in map(list, product("XO-", repeat=9)):
        swapped = [{"X": "O", "O": "X"}.get(mark, mark) for mark in board]
        if reference.winner(board) == "X" == reference.winner(swapped):
            continue  # Both have a line.
        assert winner(board) == reference.winner(board)
        assert open_slots(board) == [c for c in range(9) if board[c] == "-"]
