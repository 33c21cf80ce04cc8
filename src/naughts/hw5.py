# The five assignment functions in plain Python. This file stands alone, and it
# is also what naughts runs when its compiled kernels are not available.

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
    grades: list[str] | tuple[str, ...],
    life: list[str] | tuple[str, ...],
    sleep: list[str] | tuple[str, ...],
) -> list[str]:
    """Return the names in all three lists, each once, in the order of grades."""
    names = _checked_names(grades, "grades")
    texts = _plain(names)

    # A merge needs Python's order, which is not quite people's alphabetical
    # order. Sorting what is already sorted takes only linear time.
    order = sorted(range(len(texts)), key=texts.__getitem__)
    social = sorted(_plain(_checked_names(life, "life")))
    rested = sorted(_plain(_checked_names(sleep, "sleep")))

    found = []
    i = j = k = 0
    while i < len(order) and j < len(social) and k < len(rested):
        name = texts[order[i]]
        if social[j] < name:
            j += 1
        elif rested[k] < name:
            k += 1
        else:
            is_repeat = i > 0 and texts[order[i - 1]] == name
            if social[j] == name == rested[k] and not is_repeat:
                found.append(order[i])
            i += 1
    return list(map(names.__getitem__, sorted(found)))


#==========================================
# Purpose: Lists the cells that are still free.
# Input Parameter(s):
#   board - nine marks, row by row, each 'X', 'O' or '-'
# Return Value(s): A list of the indexes of the '-' cells, ascending.
#==========================================
def open_slots(board: list[str] | tuple[str, ...] | str) -> list[int]:
    """Return the indexes of the '-' cells of a 3x3 board, ascending."""
    return [cell for cell, mark in enumerate(_checked_board(board)) if mark == "-"]


#==========================================
# Purpose: Says how a game stands.
# Input Parameter(s):
#   board - nine marks, row by row, each 'X', 'O' or '-'
# Return Value(s): 'X' if X has a line, or else 'O' if O has one, or else 'D'
#   if the board is full, or else '-'.
#==========================================
def winner(board: list[str] | tuple[str, ...] | str) -> str:
    """Return 'X' or 'O' for a win, 'D' for a draw, or '-' if play goes on."""
    marks = _checked_board(board)
    for mark in "XO":
        if _has_line(marks, mark):
            return mark
    return "-" if "-" in marks else "D"


#==========================================
# Purpose: Plays one game, X first, with every move chosen at random.
# Input Parameter(s): None.
# Return Value(s): 'X' or 'O' for the winner, or 'D' for a draw.
#==========================================
def tic_tac_toe() -> str:
    """Play one random game and return 'X', 'O' or 'D'."""
    board = ["-"] * 9
    slots = list(range(9))
    # One number below 9! holds all nine choices: its digit in base 9 picks
    # among nine slots, the next in base 8 among eight, and so on.
    choices = random.randrange(362_880)
    for mark in "XOXOXOXOX":
        choices, pick = divmod(choices, len(slots))
        board[slots.pop(pick)] = mark
        if len(slots) <= 4 and _has_line(board, mark):  # A win takes five moves.
            return mark
    return "D"


#==========================================
# Purpose: Plays many random games and prints how they ended.
# Input Parameter(s):
#   n - the number of games, 0 or more
# Return Value(s): None.
#==========================================
def play_games(n: int) -> None:
    """Play n random games and print the numbers of X wins, O wins and draws."""
    results = {"X": 0, "O": 0, "D": 0}
    for _ in range(_checked_count(n)):
        results[tic_tac_toe()] += 1
    _print_results(results["X"], results["O"], results["D"])


#==========================================
# Purpose: Looks for three in a row.
# Input Parameter(s):
#   board - a list of nine marks, row by row
#   mark - the player to look for, 'X' or 'O'
# Return Value(s): True if that player has a row, column or diagonal, else False.
#==========================================
def _has_line(board: list[str], mark: str) -> bool:
    for a, b, c in (
        (0, 1, 2), (3, 4, 5), (6, 7, 8),
        (0, 3, 6), (1, 4, 7), (2, 5, 8),
        (0, 4, 8), (2, 4, 6),
    ):
        if mark == board[a] == board[b] == board[c]:
            return True
    return False


#==========================================
# Purpose: Prints the three lines that end a run of games.
# Input Parameter(s):
#   x_wins - the number of games that X won
#   o_wins - the number of games that O won
#   draws - the number of drawn games
# Return Value(s): None.
#==========================================
def _print_results(x_wins: int, o_wins: int, draws: int) -> None:
    print(f"X wins: {x_wins}\nO wins: {o_wins}\nDraws: {draws}")


#==========================================
# Purpose: Reduces strings to their text, so that a subclass of str with its own
#   idea of order or equality cannot mislead a comparison.
# Input Parameter(s):
#   strings - a list of strings
# Return Value(s): A new list of ordinary strings with the same text.
#==========================================
def _plain(strings: list[str]) -> list[str]:
    return list(map(str.__str__, strings))


#==========================================
# Purpose: Checks an argument of wizards, and raises TypeError if it is not a
#   list or tuple of strings.
# Input Parameter(s):
#   names - the argument
#   label - its name, for the error message
# Return Value(s): A copy of the names, as a list.
#==========================================
def _checked_names(names: object, label: str) -> list[str]:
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
# Purpose: Checks a board, and raises TypeError or ValueError if it is not one.
# Input Parameter(s):
#   board - what was passed as a board
# Return Value(s): A list of its nine marks.
#==========================================
def _checked_board(board: object) -> list[str]:
    if not isinstance(board, (list, tuple, str)):
        raise TypeError(f"board must be a list of 9 marks, not {type(board).__name__}")
    marks = list(board[:10])  # Enough to tell that it is too long.
    if len(marks) != 9:
        raise ValueError(f"board must have 9 cells, not {len(board)}")
    for cell, mark in enumerate(marks):
        if not isinstance(mark, str) or str.__str__(mark) not in ("X", "O", "-"):
            raise ValueError(f"board[{cell}] must be 'X', 'O' or '-', not {mark!a:.40}")
    return _plain(marks)


#==========================================
# Purpose: Checks a number of games, and raises TypeError or ValueError if it is
#   not an integer from 0 up.
# Input Parameter(s):
#   n - what was passed as the number of games
# Return Value(s): The number, as an int.
#==========================================
def _checked_count(n: int) -> int:
    if not hasattr(type(n), "__index__"):
        raise TypeError(f"n must be an integer, not {type(n).__name__}")
    count = n.__index__()
    if count < 0:
        raise ValueError("n must not be negative")
    return count
