"""Making sense of what people type. Letter case and stray spaces never matter."""

import re

from naughts._quoting import quoted
from naughts._terminal.wording import LETTERS, column_letters, taken
from naughts.position import MAX_SIDE, Position
from naughts.strategies import NAMES, STRATEGIES, name_of

GOMOKU = "15x15 k=5"

# Python's int() reads the digits of every script, as \d does.
_NUMBER = r"(-?\d{1,20})"
_SIZE = re.compile(rf"{_NUMBER}(?: ?[x×] ?{_NUMBER})?(?: ?,? ?k ?=? ?{_NUMBER})?")
_MOVE = re.compile(rf"{_NUMBER}(?:(?: ?, ?| ){_NUMBER})?")
_LETTERED_MOVE = re.compile(r"([a-z]) ?,? ?(\d{1,20})")
_COMMANDS = (
    "undo", "redo", "moves", "hint", "analyse", "review", "computer", "resign", "help",
    "quit",
)  # fmt: skip
QUITTING = "quit", "q", "quit the game", "quit game"
_SPELLINGS = dict.fromkeys(QUITTING, "quit") | {"analyze": "analyse"}
_CHOICES = {"begin": ("begin", "b", "begin the game", "begin game"), "quit": QUITTING}


class InvalidInputError(ValueError):
    """What was typed is not a valid choice, size or move; the message says why."""

    __module__ = "naughts.game"  # Its public name, for tracebacks and pickles.


def tidy(text: str) -> str:
    return " ".join(text.removeprefix("\ufeff").lower().split())


def parse_choice(text: str) -> str:
    """Return 'begin' or 'quit'."""
    typed = tidy(re.sub(r"^(\d)\.", r"\1 ", tidy(text)))  # As the menu writes it, too.
    for number, (choice, words) in enumerate(_CHOICES.items(), 1):
        if typed == str(number) or typed.removeprefix(f"{number} ") in words:
            return choice
    raise InvalidInputError(
        f"{quoted(text)} is not a valid choice. Type 1 to begin or 2 to quit."
    )


def parse_size(text: str, default_k: int = 3) -> Position:
    """Return the empty grid that text such as '15x15 k=5' asks for."""
    names = {"": usual_size(default_k), "gomoku": GOMOKU}
    size = _SIZE.fullmatch(names.get(tidy(text), tidy(text)))
    if not size:
        raise InvalidInputError(
            f"{quoted(text)} is not a valid size. Try {size_forms(default_k)}."
        )
    rows, cols, k = size.groups()
    try:
        return Position.empty(int(rows), int(cols or rows), k=int(k or default_k))
    except ValueError as error:
        raise InvalidInputError(
            f"{quoted(text)} is not a valid size: {error}."
        ) from None


def usual_size(k: int) -> str:
    """A grid with room to play for k in a row."""
    side = {3: 3, 4: 6}.get(k, min(3 * k, MAX_SIDE))
    return f"{side}x{side}"


def size_forms(k: int, times: str = "x") -> str:
    """Examples that are all valid with this k."""
    side = max(k, 6)
    return f"{k}, {k}x{k}, {side} X {side}, 4{times}{side}, {GOMOKU} or gomoku"


def parse_command(text: str) -> str | None:
    """Return a word that may stand for a move, with any level after 'computer'."""
    word, _, level = _SPELLINGS.get(tidy(text), tidy(text)).partition(" ")
    if word == "computer" and level:
        if name_of(level) not in STRATEGIES:
            raise InvalidInputError(
                f"{quoted(level)} is not a level. They are 1 to 10, {', '.join(NAMES)}."
            )
        return f"{word} {name_of(level)}"
    return word if word in _COMMANDS and not level else None


def parse_move(text: str, position: Position) -> int:
    """Return the open cell that the text names."""
    inner = tidy(text)
    if inner.startswith("(") and inner.endswith(")"):
        inner = inner[1:-1].strip()
    if move := _LETTERED_MOVE.fullmatch(inner):
        col = _lettered_column(move[1], position)
        cell = _index(move[2], "row", position.rows) * position.cols + col
    elif (move := _MOVE.fullmatch(inner)) and move[2]:
        row = _index(move[1], "row", position.rows)
        cell = row * position.cols + _index(move[2], "column", position.cols)
    elif move and _is_classic(position):
        cell = _index(move[1], "cell", 9)
    else:
        raise InvalidInputError(
            f"{quoted(text)} is not a valid move. Type {move_forms(position)}."
        )
    if position.marks[cell] != "-":
        raise InvalidInputError(taken(cell, position))
    return cell


def _index(number: str, name: str, count: int) -> int:
    if not 1 <= int(number) <= count:
        raise InvalidInputError(
            f"There is no {name} {int(number)}: the {name}s are 1 to {count}."
        )
    return int(number) - 1


def _lettered_column(letter: str, position: Position) -> int:
    if not (letters := column_letters(position)):
        raise InvalidInputError(
            f"A grid of over {len(LETTERS)} columns has no letters. "
            f"Type {move_forms(position)}."
        )
    if letter not in letters:
        raise InvalidInputError(
            f"There is no column {letter}: the columns are a to {letters[-1]}."
        )
    return letters.index(letter)


def _is_classic(position: Position) -> bool:
    return position.rows == position.cols == 3


def move_forms(position: Position) -> str:
    forms = "a row and a column, such as 2 3"
    if column_letters(position):
        forms += " or c2"
    return f"{forms}, or a cell from 1 to 9" if _is_classic(position) else forms
