"""Answers to the assignment as students write them, and ways to spoil them."""

import re
from textwrap import dedent

TEMPLATE = (
    "# Purpose: As its name says.\n# Input Parameter(s): -\n# Return Value(s): -\n"
)

PLAIN = """\
import random

def wizards(grades, life, sleep):
    found = []
    i = j = k = 0
    while i < len(grades) and j < len(life) and k < len(sleep):
        if grades[i] == life[j] == sleep[k]:
            found.append(grades[i])
            i += 1
        elif grades[i] < life[j] or grades[i] < sleep[k]:
            i += 1
        elif life[j] < sleep[k]:
            j += 1
        else:
            k += 1
    return found

def open_slots(board):
    slots = []
    for cell in range(9):
        if board[cell] == '-':
            slots.append(cell)
    return slots

def winner(board):
    for a, b, c in [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8),
                    (0, 4, 8), (2, 4, 6)]:
        if board[a] == board[b] == board[c] != '-':
            return board[a]
    if '-' not in board:
        return 'D'
    return '-'

def tic_tac_toe():
    board = ['-'] * 9
    mark = 'X'
    while winner(board) == '-':
        board[random.choice(open_slots(board))] = mark
        mark = 'O' if mark == 'X' else 'X'
    return winner(board)

def play_games(n):
    results = []
    for _ in range(n):
        results.append(tic_tac_toe())
    print('X wins:', results.count('X'))
    print('O wins:', results.count('O'))
    print('Draws:', results.count('D'))
"""

RECURSIVE = '''\
"""The words in, for, input() and import os may stand in a string."""
from random import randint

def has(names, name):
    # Is the name in the list? No for loop here.
    return names != [] and (names[0] == name or has(names[1:], name))

def wizards(grades, life, sleep):
    if not grades:
        return []
    winner = grades.pop()  # The order, and the caller's lists, are its own affair.
    both = (has(life, winner) is True) & (has(sleep, winner) is True)
    return [winner] * both + wizards(grades, life, sleep)

def open_slots(input):
    return [cell for cell, mark in enumerate(input) if mark == "-"]

def winner(b):
    def full(line):
        return line in ("XXX", "OOO")

    s = "".join(b)
    for line in s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2]:
        if full(line):
            return line[0]
    return "-" if "-" in s else "D"

def tic_tac_toe(board=None, marks="XO"):
    board = board or ["-"] * 9
    while board[cell := randint(0, 8)] != "-":
        pass
    board[cell] = marks[0]
    return tic_tac_toe(board, marks[::-1]) if winner(board) == "-" else winner(board)

def played(n):
    return tic_tac_toe() if n == 1 else played(n // 2) + played(n - n // 2)

def play_games(n):
    print("X wins: {}\\nO wins: {}\\nDraws: {}".format(*map(played(n).count, "XOD")))
'''

ODD = """\
def wizards(grades, life, sleep):
    everyone = grades + life + sleep
    print("checking", everyone)
    return list(filter(lambda name: everyone.count(name) == 3, set(grades)))

def open_slots(board):
    return sorted(set(range(9)) & {i for i in range(9) if board[i] == "-"})

def winner(board):
    for mark in "OX":
        bits = sum(1 << i for i in range(9) if board[i] == mark)
        if any(bits & line == line for line in (7, 56, 448, 73, 146, 292, 273, 84)):
            return mark
    return "D-"[bool(open_slots(board))]

def tic_tac_toe(loud=True):
    import random as luck
    global x_wins
    board, cells = ["-"] * 9, luck.sample(range(9), 9)
    for move, cell in enumerate(cells):
        board[cell] = "XO"[move % 2]
        if move > 3 and (result := winner(board)) != "-":
            break
    if loud:
        print(board)
    else:
        x_wins += result == "X"
    return result

def play_games(n):
    global x_wins
    x_wins = 0
    draws = [tic_tac_toe(loud=False) for _ in range(n)].count("D")
    print("X wins: %d\\nO wins: %d" % (x_wins, n - x_wins - draws), end="\\nDraws: ")
    print(draws)
"""


def commented(code):
    """With the template above every def."""
    return re.sub(r"(?m)^ *def ", lambda found: TEMPLATE + found[0], code)


def spoilt(*changes, code=PLAIN):
    """Each pair of changes is some text, which must be there, and its replacement."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    return commented(code)


def with_game(code):
    """PLAIN, with another tic_tac_toe."""
    start, stop = PLAIN.index("def tic_tac_toe"), PLAIN.index("def play_games")
    return commented(PLAIN[:start] + dedent(code).lstrip() + "\n" + PLAIN[stop:])
