"""Games of five in a row that other programs wrote. docs/saves.md has the forms."""

import re
import warnings
from itertools import takewhile
from json import detect_encoding
from string import ascii_letters

from naughts._match import Match
from naughts._match.files import SaveFile
from naughts._quoting import quoted
from naughts._terminal.move_lists import parse_match
from naughts._terminal.parsing import parse_move
from naughts.position import Position, other

_OTHER_RULES = "The file's rules are {}, but it is judged by ours: five or more win."
_PSQ_MOVE = re.compile(r"(\d{1,9}) ?, ?(\d{1,9})(?: ?, ?-?\d+)?")
_GAMES = {"1": "Go", "2": "Othello", "3": "chess", "6": "backgammon", "11": "Hex"}
_RULES = {"1": "exactly five", "4": "Renju"}  # As the Gomocup protocol numbers them.
_SET_UP, _SIDES = {"AB": "X", "AW": "O", "AE": "-"}, {"B": "X", "W": "O"}


def read_record(file: SaveFile) -> tuple[Match, str] | None:
    """The game in a .psq or SGF file, and what its reader must be told."""
    notices: list[str] = []
    try:
        content = file.content()
        text = content.decode(detect_encoding(content), "replace").strip()
        if header := re.match(r"Piskvorky *(\w*)", text):
            match = _from_psq(_grid(header[1]), text, notices)
        elif re.match(r"[^{]*?\(\s*;", text):
            match = _from_sgf(text, notices)
        else:
            return None
    except OSError:
        return None  # To read it as a saved game will name the cause.
    except ValueError as error:
        cause = f"{file.path} cannot be opened: {str(error).rstrip('.')}."
        raise ValueError(" ".join([cause, *notices])) from None
    return match, " ".join(notices)


def _from_psq(grid: Position, text: str, notices: list[str]) -> Match:
    _, *lines = filter(None, map(str.strip, text.splitlines()))
    if league := re.search(r"(?i)\n\d,.*?(renju|standard|caro)", "\n".join(lines)):
        notices.append(_OTHER_RULES.format(quoted(league[1])))
    moves = list(takewhile(_PSQ_MOVE.fullmatch, lines))
    after, *rest = *lines[len(moves) :], ""
    if re.match(r"\d+[,;\s]", after) or any(map(_PSQ_MOVE.fullmatch, rest)):
        raise ValueError(f"{quoted(after)} is among its moves, but is not x,y,ms")
    return parse_match(_PSQ_MOVE.sub(r"(\2,\1)", "\n".join(moves)), grid)


def _from_sgf(text: str, notices: list[str]) -> Match:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python objects to a backslash in its source.
        from sgfmill.sgf_grammar import main_sequence_iter, parse_sgf_collection
    first, *others = parse_sgf_collection(text.encode())
    entries = [
        (key, value.decode().strip())
        for node in main_sequence_iter(first)
        for key, values in node.items()
        for value in values
    ]
    facts = {"GM": "1", "SZ": "15", "RU": ""} | dict(entries)
    if facts["GM"] != "4":
        game = _GAMES.get(facts["GM"], "another game")
        raise ValueError(f"it is a record of {game}, where Gomoku would say GM[4]")
    if not re.fullmatch(r"(?i)0?|free.?style", rules := facts["RU"]):
        notices.append(_OTHER_RULES.format(quoted(_RULES.get(rules, rules))))
    if others:
        notices.append(f"This is the first of the file's {1 + len(others):,} games.")
    set_up = list(takewhile(lambda entry: entry[0] not in _SIDES, entries))
    if any(key in _SET_UP for key, _ in entries[len(set_up) :]):
        raise ValueError("play cannot reach the set-up stones among its moves")
    moves = (f"{_SIDES[key]} {_pair(value)}" for key, value in entries if key in _SIDES)
    return parse_match(" ".join(moves), _start(_grid(facts["SZ"]), set_up))


def _start(grid: Position, set_up: list[tuple[str, str]]) -> Position:
    rows = [["-"] * grid.cols for _ in range(grid.rows)]
    stones = [(key, value) for key, value in set_up if key in _SET_UP and value]
    try:
        if len(stones) > len(grid.marks):
            raise ValueError("there are more of them than cells")
        for key, value in stones:  # Each is a point, or two corners of a rectangle.
            cells = [parse_move(_pair(point), grid) for point in value.split(":")]
            ys, xs = zip(*(divmod(cell, grid.cols) for cell in cells), strict=True)
            for row in rows[min(ys) : max(ys) + 1]:
                row[min(xs) : max(xs) + 1] = _SET_UP[key] * (max(xs) + 1 - min(xs))
        start = Position.parse(rows, k=grid.k)
        if _SIDES.get(dict(set_up).get("PL", "")) == other(start.to_move):
            raise ValueError(f"it would be {start.to_move}'s turn, which PL denies")
    except ValueError as error:
        raise ValueError(f"play cannot reach its set-up stones: {error}") from None
    return start


def _grid(size: str) -> Position:
    if not (sides := re.fullmatch(r"(\d{1,9})(?:[x:](\d{1,9}))?", size)):
        raise ValueError(f"{quoted(size)} is not the size of a grid")
    return Position.empty(int(sides[2] or sides[1]), int(sides[1]), k=5)  # Width first.


def _pair(point: str) -> str:
    """A point of SGF, as a row and a column."""
    if not re.fullmatch("[a-zA-Z]{2}", point):
        raise ValueError(f"{quoted(point) if point else 'a pass'} is not a cell")
    return "({1},{0})".format(*(1 + ascii_letters.index(letter) for letter in point))
