# A model answer to the assignment, which runs on its own on Python 3.8 or later.
# The five functions are the whole answer. The helpers at the end deal with bad or
# untidy arguments, which the assignment does not ask for: you can skip them.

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
    """Return the names in all three lists, each once, in the order of grades.

    >>> wizards(["Al", "Bo", "Cy"], ["Bo", "Cy", "Di"], ["Al", "Cy"])
    ['Cy']
    """
    a = _sorted_names(grades, "grades")
    b = _sorted_names(life, "life")
    c = _sorted_names(sleep, "sleep")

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
    """Return the indexes of the '-' cells of a 3x3 board, ascending.

    >>> open_slots("XXO-X-XOO")
    [3, 5]
    """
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
    """Return 'X' or 'O' for a win, 'D' for a draw, or '-' if play goes on.

    >>> winner(["X", "X", "X", "O", "O", "-", "-", "-", "-"])
    'X'
    """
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
    """Play one random game and return 'X', 'O' or 'D'.

    >>> tic_tac_toe() in ("X", "O", "D")
    True
    """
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
    """Play n random games and print the numbers of X wins, O wins and draws.

    >>> import random
    >>> random.seed(1)
    >>> play_games(10_000)
    X wins: 5833
    O wins: 2907
    Draws: 1260
    """
    _check_count(n)
    counts = {"X": 0, "O": 0, "D": 0}
    for _ in range(n):
        counts[tic_tac_toe()] += 1
    print(f"X wins: {counts['X']}\nO wins: {counts['O']}\nDraws: {counts['D']}")


# ---------- The answer ends here. The rest only checks and tidies arguments. ----------


#==========================================
# Purpose: Sorts a list of names, or raises TypeError if it is not one.
# Input Parameter(s):
#   names - an argument of wizards
#   label - what to call it in an error message
# Return Value(s): The names, sorted, as plain strings.
#==========================================
def _sorted_names(names: object, label: str) -> "list[str]":
    if not isinstance(names, (list, tuple)):
        raise TypeError(f"{label} must be a list of names, not {type(names).__name__}")
    names, i = list(names), 0
    while i < len(names):
        if not isinstance(names[i], str):
            kind = type(names[i]).__name__
            raise TypeError(f"{label}[{i}] must be a string, not {kind}")
        i += 1
    return sorted(map(str.__str__, names))  # A subclass of str could compare oddly.


#==========================================
# Purpose: Undoes the sorting, for the names that wizards found.
# Input Parameter(s):
#   names - a list of names, in any order
#   found - some of those names, sorted, each once
# Return Value(s): The found names, in the order that they first have in names.
#==========================================
def _in_order_of(
    names: "list[str] | tuple[str, ...]", found: "list[str]"
) -> "list[str]":
    names = list(names)
    texts_and_places = sorted(zip(map(str.__str__, names), range(len(names))))
    places: list[int] = []
    i = 0
    while i < len(names) and len(places) < len(found):
        text, place = texts_and_places[i]
        if text == found[len(places)]:
            places.append(place)
        i += 1
    return list(map(lambda place: names[place], sorted(places)))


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
        if not isinstance(mark, str) or str.__str__(mark) not in ("X", "O", "-"):
            raise ValueError(f"board[{cell}] must be 'X', 'O' or '-', not {mark!a:.40}")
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
