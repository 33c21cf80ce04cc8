# A model answer to the assignment, which runs on its own on Python 3.8 or later.
# The five functions come first. The helpers after them deal with bad or untidy
# arguments, which the assignment does not ask for: skip them on a first reading.

import random


#==========================================
# Purpose: Finds the students who have good grades, a social life and enough
#   sleep, by merging the three lists.
# Input Parameter(s):
#   grades - the names of those with good grades
#   life - the names of those with a social life
#   sleep - the names of those who get enough sleep
# Return Value(s): A list of the names in all three lists, each once, in the
#   order of grades.
#==========================================
def wizards(
    grades: "list[str] | tuple[str, ...]",
    life: "list[str] | tuple[str, ...]",
    sleep: "list[str] | tuple[str, ...]",
) -> "list[str]":
    """Return the names in all three lists, each once, in the order of grades."""
    grades = _checked_names(grades, "grades")
    life = _checked_names(life, "life")
    sleep = _checked_names(sleep, "sleep")

    # The assignment's lists are in order already. Sorting lets in any others.
    a = sorted(map(_text, grades))
    b = sorted(map(_text, life))
    c = sorted(map(_text, sleep))

    # Walk along the three lists together. A name that comes before the next name
    # of another list cannot be in the rest of that list, so step past it.
    common: list[str] = []
    i = j = k = 0
    while i < len(a) and j < len(b) and k < len(c):
        if a[i] < b[j]:
            i += 1
        elif b[j] < c[k]:
            j += 1
        elif c[k] < a[i]:
            k += 1
        else:  # No name comes before another, so the three are the same.
            if not common or common[-1] != a[i]:  # A repeated name counts once.
                common.append(a[i])
            i += 1
    return _in_order_of(grades, common)


#==========================================
# Purpose: Lists the cells that are still free.
# Input Parameter(s):
#   board - nine marks, row by row, each 'X', 'O' or '-'
# Return Value(s): A list of the indexes of the '-' cells, ascending.
#==========================================
def open_slots(board: "list[str] | tuple[str, ...] | str") -> "list[int]":
    """Return the indexes of the '-' cells of a 3x3 board, ascending."""
    board = _checked_board(board)
    return [cell for cell in range(9) if board[cell] == "-"]


#==========================================
# Purpose: Says how a game stands.
# Input Parameter(s):
#   board - nine marks, row by row, each 'X', 'O' or '-'
# Return Value(s): 'X' if X has a line, or else 'O' if O has one, or else 'D'
#   if the board is full, or else '-'.
#==========================================
def winner(board: "list[str] | tuple[str, ...] | str") -> str:
    """Return 'X' or 'O' for a win, 'D' for a draw, or '-' if play goes on."""
    board = _checked_board(board)
    lines = (
        (0, 1, 2), (3, 4, 5), (6, 7, 8),  # Rows
        (0, 3, 6), (1, 4, 7), (2, 5, 8),  # Columns
        (0, 4, 8), (2, 4, 6),             # Diagonals
    )
    for mark in "XO":
        for a, b, c in lines:
            if mark == board[a] == board[b] == board[c]:
                return mark
    # Lines come first, since the move that fills the board can also win.
    if "-" in board:
        return "-"
    return "D"


#==========================================
# Purpose: Plays one game, X first, with every move chosen at random.
# Input Parameter(s): None.
# Return Value(s): 'X' or 'O' for the winner, or 'D' for a draw.
#==========================================
def tic_tac_toe() -> str:
    """Play one random game and return 'X', 'O' or 'D'."""
    # random.choice(slots) at each move would do as well. Here one number holds all
    # 9 * 8 * ... * 1 ways to choose, so that a seed gives the games of naughts.
    choices = random.randrange(362_880)
    board = ["-"] * 9
    mark = "X"
    result = "-"
    while result == "-":
        slots = open_slots(board)
        pick = choices % len(slots)  # The remainder makes this move,
        choices //= len(slots)       # and the quotient is kept for the rest.
        board[slots[pick]] = mark
        result = winner(board)
        mark = "O" if mark == "X" else "X"
    return result


#==========================================
# Purpose: Plays many random games and prints how they ended.
# Input Parameter(s):
#   n - the number of games, 0 or more
# Return Value(s): None.
#==========================================
def play_games(n: int) -> None:
    """Play n random games and print the numbers of X wins, O wins and draws."""
    _check_count(n)
    counts = {"X": 0, "O": 0, "D": 0}
    for _ in range(n):
        counts[tic_tac_toe()] += 1
    print(f"X wins: {counts['X']}\nO wins: {counts['O']}\nDraws: {counts['D']}")


#==========================================
# Purpose: Undoes the sorting, for the names that the merge found.
# Input Parameter(s):
#   names - a list of names, in any order
#   found - some of those names, sorted, each once
# Return Value(s): The found names, in the order that they first have in names.
#==========================================
def _in_order_of(names: "list[str]", found: "list[str]") -> "list[str]":
    texts_and_places = sorted(zip(map(_text, names), range(len(names))))
    places = []
    i = j = 0
    while j < len(found):
        text, place = texts_and_places[i]
        if text == found[j]:
            places.append(place)
            j += 1
        i += 1
    return list(map(lambda place: names[place], sorted(places)))


#==========================================
# Purpose: Makes sure that a string is compared by its letters alone, which a
#   subclass of str need not be.
# Input Parameter(s):
#   string - any kind of string
# Return Value(s): An ordinary string with the same letters.
#==========================================
def _text(string: str) -> str:
    return "".join([string])


#==========================================
# Purpose: Raises TypeError unless an argument of wizards is a list of names.
# Input Parameter(s):
#   names - the argument
#   label - what to call it in the error message
# Return Value(s): A copy of the list.
#==========================================
def _checked_names(names: object, label: str) -> "list[str]":
    if not isinstance(names, (list, tuple)):
        raise TypeError(f"{label} must be a list of names, not {type(names).__name__}")
    copy = list(names)
    i = 0
    while i < len(copy):
        if not isinstance(copy[i], str):
            kind = type(copy[i]).__name__
            raise TypeError(f"{label}[{i}] must be a string, not {kind}")
        i += 1
    return copy


#==========================================
# Purpose: Raises TypeError or ValueError unless it is given a board.
# Input Parameter(s):
#   board - what was passed as a board
# Return Value(s): The nine marks, as one string.
#==========================================
def _checked_board(board: object) -> str:
    if not isinstance(board, (list, tuple, str)):
        raise TypeError(f"board must be a list of 9 marks, not {type(board).__name__}")
    marks = list(board[:10])  # Enough to tell that it is too long.
    if len(marks) != 9:
        raise ValueError(f"board must have 9 cells, not {len(board)}")
    for cell, mark in enumerate(marks):
        if not isinstance(mark, str) or _text(mark) not in ("X", "O", "-"):
            shown = ascii(mark)[:40]
            raise ValueError(f"board[{cell}] must be 'X', 'O' or '-', not {shown}")
    return "".join(marks)


#==========================================
# Purpose: Raises TypeError or ValueError unless it is given an integer from 0 up.
# Input Parameter(s):
#   n - what was passed as the number of games
# Return Value(s): None.
#==========================================
def _check_count(n: int) -> None:
    if not hasattr(n, "__index__"):  # Every kind of integer has this method.
        raise TypeError(f"n must be an integer, not {type(n).__name__}")
    if n.__index__() < 0:
        raise ValueError("n must not be negative")
