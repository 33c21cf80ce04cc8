"""Reading text: first what the game draws around a grid, then the grid itself."""

import re
import string

from naughts.position._grid import MIN_SIDE
from naughts.position.reading._bars import read_barred
from naughts.position.reading._rows import BAR, canonical, check_lengths, check_marks
from naughts.position.reading._spaces import read_plain

_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}m")
_HIGHLIGHT = re.compile(r"\[([XO])\]|\*([XO])\*")
_NUMBERS = re.compile(r"\s*[0-9]{1,2}(\s+[0-9]{1,2})*\s*")
_LETTERS = re.compile(r"\s*[a-z](\s+[a-z])*\s*")
_ROW_NUMBER = re.compile(r"^\s*([0-9]{1,2})(?![0-9]) ?")
_PART = re.compile(r"\s*Columns [0-9]{1,2} to [0-9]{1,2} of [0-9]{1,2}:\s*")
_TOO_WIDE = "The grid is too wide for this terminal."
_CAPITALS = str.maketrans("xo", "XO")
_DOTS = str.maketrans("-_", "..")
_SAME = str.maketrans("│┃║\u00a0", "||| ")


def read_drawing(lines: list[str]) -> list[str]:
    lines = [_COLOUR.sub("", line).lstrip("\ufeff").translate(_SAME) for line in lines]
    if any(map(_PART.fullmatch, lines)):
        kept = [line for line in lines if line.strip() not in ("", _TOO_WIDE)]
        return _read_parts([line for line in kept if not _LETTERS.fullmatch(line)])
    filled = [line for line in lines if line.strip()]
    letters = filled[-1].split() if len(filled) > 1 else []
    if len(letters) < MIN_SIDE or letters != [*string.ascii_lowercase[: len(letters)]]:
        return _read_whole(lines)
    rows = _read_whole([line for line in lines if line != filled[-1]])
    if len(rows[0]) != len(letters):
        raise _wrong_width(f"{len(letters)} columns are lettered", rows)
    return rows


def _read_whole(lines: list[str]) -> list[str]:
    filled = [line for line in lines if line.strip()]
    if len(filled) > 1 and _NUMBERS.fullmatch(filled[0]) and _has_cells(filled[1:]):
        return _read_numbered(filled, first_columns=(0, 1))
    lines = [_plain(line) for line in lines]
    if (numbers := _row_numbers(lines))[:3] == [1, 2, 3]:
        lines = _without_row_numbers(lines, numbers)
    is_barred = any(BAR in line for line in lines)
    return read_barred(lines) if is_barred else read_plain([*map(canonical, lines)])


def _has_cells(lines: list[str]) -> bool:
    return not all(map(_NUMBERS.fullmatch, lines))


def _plain(line: str) -> str:
    return _HIGHLIGHT.sub(r" \1\2 ", line.translate(_CAPITALS))


def _read_parts(lines: list[str]) -> list[str]:
    """A grid that was too wide for its terminal, drawn a few columns at a time."""
    starts = [i for i, line in enumerate(lines) if _PART.fullmatch(line)]
    parts: list[list[str]] = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        done = sum(len(part[0]) for part in parts)
        parts.append(_read_numbered(lines[start + 1 : end], first_columns=(done + 1,)))
    if starts[0] or len({len(part) for part in parts}) > 1:
        raise ValueError("the drawing has a line too many or too few")
    rows = ["".join(pieces) for pieces in zip(*parts, strict=True)]
    if not lines[starts[0]].rstrip().endswith(f" of {len(rows[0])}:"):
        raise ValueError(f"the drawing stops at column {len(rows[0])}")
    return rows


def _read_numbered(lines: list[str], first_columns: tuple[int, ...]) -> list[str]:
    """A line of column numbers, and then rows that may be numbered too."""
    if len(lines) < 2 or not _NUMBERS.fullmatch(lines[0]):
        raise ValueError("the drawing has a line too many or too few")
    columns = [int(number) for number in lines[0].split()]
    _check_numbers(columns, "column", first_columns)
    body = [_plain(line) for line in lines[1:]]
    if numbers := _row_numbers(body):
        body = _without_row_numbers(body, numbers)
    if any(BAR in line for line in body):
        rows = read_barred(body, len(columns))
    else:
        rows = [canonical("".join(line.split())) for line in body]
    check_marks(rows)
    check_lengths([len(row) for row in rows])
    if len(rows[0]) != len(columns):
        raise _wrong_width(f"{len(columns)} columns are numbered", rows)
    return rows


def _wrong_width(labels: str, rows: list[str]) -> ValueError:
    return ValueError(
        f"{labels}, but the rows have {len(rows[0])} cells; write - for each blank"
    )


def _row_numbers(lines: list[str]) -> list[int]:
    return [int(found[1]) for found in map(_ROW_NUMBER.match, lines) if found]


def _without_row_numbers(lines: list[str], numbers: list[int]) -> list[str]:
    _check_numbers(numbers, "row", (0, 1))
    # A line with a number is a row, and with dots it cannot be taken for a rule.
    cut = (_ROW_NUMBER.subn("", line) for line in lines)
    return [line.translate(_DOTS) if had_number else line for line, had_number in cut]


def _check_numbers(numbers: list[int], name: str, firsts: tuple[int, ...]) -> None:
    first = numbers[0] if numbers[0] in firsts else firsts[-1]
    for expected, number in enumerate(numbers, first):
        if number != expected:
            raise ValueError(f"{name} {expected} is missing: the next is {number}")
