"""Naming the likely mistakes in a wizards, an open_slots or a winner."""

from ast import literal_eval
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from naughts._backend import open_slots, winner

Hints = dict[Any, str | None]

LINES = {
    "the top row": (0, 1, 2),
    "the middle row": (3, 4, 5),
    "the bottom row": (6, 7, 8),
    "the left column": (0, 3, 6),
    "the middle column": (1, 4, 7),
    "the right column": (2, 5, 8),
    "the diagonal from the top left": (0, 4, 8),
    "the diagonal from the top right": (2, 4, 6),
}
LAST_MOVE = "A win on the last move is called a draw. Look for lines first."
_BLANKS = "Three blanks are taken for a line."
_MISSES = "It misses"
_MISTYPED = "It sees a line where there is none. Is an index mistyped?"

# What each mistake makes of the right list.
_WRONG_SLOTS: dict[str, Callable[[list[int]], object]] = {
    "Indexes count from 0, not from 1.": lambda slots: [s + 1 for s in slots],
    "It never looks at the first cell.": lambda slots: [s for s in slots if s > 0],
    "It never looks at the last cell.": lambda slots: [s for s in slots if s < 8],
    "It returns too soon, at the first open cell.": lambda slots: slots[:1] or None,
    "Its return is inside the loop.": lambda slots: [s for s in slots if s == 0],
    "list.index finds only the first '-'.": lambda slots: slots[:1] * len(slots),
    "It lists the taken cells.": lambda slots: sorted({*range(9)} - {*slots}),
}


def kind_of(hint: str | None) -> str | None:
    """The commonest mistakes have codes of their own."""
    kinds = {LAST_MOVE: "last-move", _BLANKS: "blank-line", _MISSES: "missed-line"}
    return next((kinds[words] for words in kinds if words in (hint or "")), None)


@cache
def lines_of(board: str, marks: str) -> set[str]:
    """The names of the lines that one of those marks fills."""
    return {
        name
        for name, (a, b, c) in LINES.items()
        if board[a] == board[b] == board[c] and board[a] in marks
    }


def diagnose(name: str, values: dict[Any, str], wrong: list[Any]) -> Hints:
    """A hint, or None, for each wrong case. The values are what came back for all."""
    if name == "wizards":
        return dict.fromkeys(wrong, _wizards_hint(wrong[0], values[wrong[0]]))
    if name == "open_slots":
        return dict.fromkeys(wrong, _open_slots_hint(values))
    return _winner_hints(values, wrong)


def _wizards_hint(lists: Any, value: str) -> str:
    if not value:
        return "It must return a list of names, which may be empty."
    names, common = set(literal_eval(value)), set(lists[0]).intersection(*lists)
    if names - common:
        return "It keeps a name that is not in all three lists."
    return "It loses a name." if common - names else "It repeats a name."


def _open_slots_hint(values: dict[str, str]) -> str:
    for hint, mistake in _WRONG_SLOTS.items():
        if all(repr(mistake(open_slots(board))) == values[board] for board in values):
            return hint
    return "It must list the indexes of '-', from low to high."


def _winner_hints(values: dict[str, str], wrong: list[str]) -> Hints:
    if len({*values.values()}) == 1 < len(wrong):
        return dict.fromkeys(wrong, "It gives the same answer for every board.")
    hints: Hints = dict.fromkeys(wrong)
    for hint, boards in _winner_mistakes(values):
        hints |= {board: hints[board] or hint for board in boards}
    # Which boards this one spoils depends on the order in which lines are tried.
    unexplained = [board for board in wrong if not hints[board]]
    if all(lines_of(board, "-") for board in unexplained):
        return hints | dict.fromkeys(unexplained, _BLANKS)
    # One mistyped index loses a line, and makes a false one.
    misses = (hint for hint in hints.values() if hint and _MISSES in hint)
    if cause := next(misses, None):
        alike = (board for board in wrong if hints[board] in (cause, None))
        return hints | dict.fromkeys(alike, f"{cause} {_MISTYPED}")
    return hints | {board: _MISTYPED for board in unexplained if winner(board) in "-D"}


def _winner_mistakes(values: dict[str, str]) -> Iterator[tuple[str, set[str]]]:
    """Hints, the broadest first, each with the wrong boards that it would explain."""

    def called(right: str, *said: str | None) -> set[str]:
        texts = set(map(repr, said))
        return {b for b in values if values[b] in texts and winner(b) in right}

    def if_all(boards: set[str], among: set[str]) -> set[str]:
        """A cause is named only if it shows wherever it would have to."""
        return boards if boards <= among else set()

    odd = set(values) - called("XOD-", *"XOD-", None)
    yield "It must return 'X', 'O', 'D' or '-': capital letters, and not zero.", odd

    won = {board: lines_of(board, "XO") for board in values if winner(board) in "XO"}
    unseen = called("XO", "-", "D", None)
    yield "It never finds a line.", if_all(set(won), unseen)
    yield "It names the loser.", if_all(set(won), called("X", "O") | called("O", "X"))
    for mark in "XO":
        wins = {board for board in won if winner(board) == mark}
        yield f"It never finds a line of {mark}.", if_all(wins, unseen)

    missed = {}
    for name, (a, b, c) in LINES.items():
        only_this = {board for board in won if won[board] == {name}}
        if len(only_this & unseen) > len(only_this) / 2:  # A mistyped line finds a few.
            missed[name] = f"{name}: cells {a}, {b} and {c}"
    boards = {board for board in unseen if won[board] <= missed.keys()}
    yield f"{_MISSES} {'; and '.join(missed.values())}.", boards

    yield LAST_MOVE, if_all({b for b in won if "-" not in b}, called("X", "D"))
    yield "It calls a draw while cells are still open.", called("-", "D")
    yield "A full board with no line is a draw.", called("D", "-", None)
    yield "It must return '-' while the game goes on.", called("-", None)
