"""Reading a list of moves, as people paste one."""

import re

from naughts._checks import quoted
from naughts._terminal.parsing import InvalidInputError, parse_move, tidy
from naughts._terminal.wording import next_number
from naughts.position import Position

_NUMBERING = re.compile(r"(?<![\w,])(\d{1,9})\. ?(?=[\w(])")
_SIDE = r"(?:([xo])[ :]+)?"  # Without the gap, it is the letter of a column.
_LETTERED, _PAIR = r"[a-z]\d+", r"\(?\d+(?: ?, ?| )\d+\)?"
_ANY_WORD = r"""[^ ,;./'"\[\]–-]+"""


def parse_moves(text: str, start: Position) -> list[int]:
    """Return the cells of 'h8 g9', 'h8g9', 'H8, G9' or '1. X h8  2. O g9'."""
    text, first = tidy(text), next_number(start)
    if (numbered := _NUMBERING.match(text)) and int(numbered[1]) not in (1, first):
        raise InvalidInputError(
            f"the moves begin at number {numbered[1]}, but move {first} is next; "
            "give the earlier ones too, or their --position"
        )
    text = _NUMBERING.sub(" ", text)
    in_digits = r"\d" if _has_cell_numbers(text, start) else _PAIR
    items = re.finditer(rf"{_SIDE}({_LETTERED}|{in_digits}|{_ANY_WORD})", text)
    position, cells = start, []
    for number, (side, move) in enumerate(map(re.Match.groups, items), first):
        try:
            if position.winner() != "-":
                raise InvalidInputError("The game is already over.")
            if side and side.upper() != position.to_move:
                raise InvalidInputError(f"It is {position.to_move}'s turn.")
            cells.append(parse_move(move, position))
        except InvalidInputError as error:
            raise InvalidInputError(
                f"move {number}, {quoted(move)}, cannot be played. {error}"
            ) from None
        position = position.play(cells[-1])
    return cells


def _has_cell_numbers(text: str, start: Position) -> bool:
    """Whether digits are the cells 1 to 9 of 3x3, and not rows and columns."""
    if len(start.marks) != 9 or re.search(r"\(|\d,\d[ ;]", text):
        return False
    digits = re.findall(r"\d", re.sub(_LETTERED, "", text))
    if len(digits) % 2 or not set(digits) <= set("123"):
        return True
    if len(digits) == len(set(digits)) == 2:
        raise InvalidInputError(
            f"{quoted(text)} may be two cells, or a row and a column; "
            "write each move with its column's letter, such as c2"
        )
    return False
