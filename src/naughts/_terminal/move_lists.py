"""Reading a list of moves, as people paste one."""

import re
from itertools import chain

from naughts._match import Match
from naughts._quoting import quoted
from naughts._terminal.parsing import InvalidInputError, parse_move, tidy
from naughts._terminal.wording import cell_name, next_number
from naughts.position import Position

_NUMBERING = re.compile(r"(?<![\w,])(\d{1,9})\.\s?(?=[\w(-])")
_SIDE = r"(?:([xo])[ :]+)?"  # Without the gap, it is the letter of a column.
_LETTERED, _PAIR = r"[a-z]\d+", r"\(?\d+(?: ?, ?| )\d+\)?"
_ANY_WORD = r"""--|(?<![\w)])-\d+|[^\s,;./'"\[\]–_-]+"""
_TAGS_AND_SCORE = re.compile(r'\[\w+ "[^"]*"\]\s?|\s(1-0|0-1|1/2-1/2|\*)$')  # playok's.
_SWAP_CHOICES = "white", "black", "--"  # They take a move's place in its numbering.
# As Python, NumPy and JSON write cells. Two numbers in round brackets are a pair.
_CELL_LIST = re.compile(r"(\[[-\d\s,]*\]|\((\s?-?\d+,){2,}\s?-?\d+\)),?")
_HAS_PAIRS = re.compile(r"[][(]|\d,\d[\s;]|\d \d\n")
_HOW_TO_WRITE = "write moves as 'c2 a1' or '2,3 1,1', or as cells from 0, like '[5, 0]'"


def parse_match(text: str, start: Position) -> Match:
    """The game after 'h8 g9', 'h8g9', '1. X h8  2. O g9' or '[112, 126]'."""
    text = "\n".join(filter(None, map(tidy, text.splitlines())))
    text = _TAGS_AND_SCORE.sub("", text)
    if _CELL_LIST.fullmatch(text):
        read, items = _listed_cell, [("", n) for n in re.findall(r"[-\d]+", text)]
    else:
        read, items = parse_move, _sides_and_moves(text, start)
    position, cells = start, []
    for number, (side, move) in enumerate(items, next_number(start)):
        try:
            if position.winner() != "-":
                if read is _listed_cell and move == "-1":  # As `sample_games` pads.
                    continue
                raise InvalidInputError("The game is already over.")
            if side and side.upper() != position.to_move:
                raise InvalidInputError(f"It is {position.to_move}'s turn.")
            cells.append(read(move, position))
        except InvalidInputError as error:
            raise InvalidInputError(
                f"move {number}, {quoted(move)}, cannot be played. {error}"
            ) from None
        position = position.play(cells[-1])
    return Match(position, cells)


def _listed_cell(text: str, position: Position) -> int:
    last = len(position.marks) - 1
    if not (re.fullmatch(r"\d{1,9}", text) and int(text) <= last):
        raise InvalidInputError(
            f"There is no such cell: in brackets, they are 0 to {last}."
        )
    return parse_move(cell_name(int(text), position), position)


def _sides_and_moves(text: str, start: Position) -> list[tuple[str, str]]:
    """Any numbers with dots must count the moves, or the pairs of moves."""
    if re.match(r"\d+\.\s?\d+\.", text):
        raise InvalidInputError(
            f"a number with a dot may count a move, or be one; {_HOW_TO_WRITE}"
        )
    parts, first = _NUMBERING.split(text), next_number(start)
    numbers, parts = list(map(int, parts[1::2])), parts[::2]
    if numbers and not parts[0] and numbers[0] not in (1, first):
        raise InvalidInputError(
            f"the moves begin at number {numbers[0]}, but move {first} is next; "
            "give the earlier ones too, or their --position"
        )
    in_digits = r"\d" if _has_cell_numbers(";".join(parts), start) else _PAIR
    item = re.compile(rf"{_SIDE}({_LETTERED}|{in_digits}|{_ANY_WORD})")
    before, *groups = map(item.findall, parts)
    size = max(map(len, groups), default=0)
    for place, number in enumerate(numbers):
        follows = number == numbers[0] + place and len(groups[place - 1]) == size
        if before or (place and not follows):
            raise InvalidInputError(f"a move or a number is missing before '{number}.'")
    return [item for item in chain(before, *groups) if item[1] not in _SWAP_CHOICES]


def _has_cell_numbers(text: str, start: Position) -> bool:
    """Whether digits are the cells 1 to 9 of 3x3. If not, they must clearly pair up."""
    text, lettered = re.subn(_LETTERED, ";", text)
    numbers, gaps = re.findall(r"\d+", text), re.split(r"\d+", text)[1:-1]
    if len(start.marks) == 9 and not (lettered or _HAS_PAIRS.search(text)):
        digits = "".join(numbers)
        if len(digits) % 2 or not set(digits) <= set("123"):
            return True
        if len(digits) == len(set(digits)) == 2:
            raise InvalidInputError(
                f"the digits may be two cells, or a row and a column; {_HOW_TO_WRITE}"
            )
    within, between = set(gaps[::2]), set(gaps[1::2])
    are_grouped = within <= {" ", ",", ", ", " ,", " , "} - between
    # With only spaces, they could be cells if none repeats, or be numbered threes.
    are_plain = len(set(numbers)) < len(numbers) and numbers[:4:3] != ["1", "2"]
    if len(numbers) % 2 or not (are_grouped or (set(gaps) == {" "} and are_plain)):
        raise InvalidInputError(
            f"the numbers are not clearly pairs of a row and a column; {_HOW_TO_WRITE}"
        )
    return False
