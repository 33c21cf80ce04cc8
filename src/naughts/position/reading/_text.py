"""Reading text: first what the game draws around a grid, and then the grid itself."""

import re
import string

from naughts._quoting import quoted
from naughts.position.reading._bars import read_barred
from naughts.position.reading._rows import CANONICAL, check_lengths
from naughts.position.reading._spaces import read_plain

_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}m")
_HIGHLIGHT = re.compile(r"\[([XOxo])\]|\*([XOxo])\*")
_PART = re.compile(r"Columns ([0-9]{1,2}) to [0-9]{1,2} of ([0-9]{1,2}):")
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,2})(?![0-9]) ?")
_TOO_WIDE = "The grid is too wide for this terminal."
_SAME = str.maketrans("│┃║\u00a0", "||| ", "\ufeff")
_DOTS = str.maketrans("-_", "..")


def read_text(text: str) -> list[str]:
    """A grid that was too wide for its terminal is in parts, each under a heading."""
    text = _HIGHLIGHT.sub(r" \1\2 ", _COLOUR.sub("", text)).translate(_SAME)
    whole, *parts = _PART.split(text)
    if not parts:
        return _read_labelled(whole.split("\n"), 1)
    rows: list[str] = []
    for first, part in zip(map(int, parts[::3]), parts[2::3], strict=True):
        more = _read_labelled(part.split("\n"), first)
        rows = rows or [""] * len(more)
        fits = len(more) == len(rows) and first == len(rows[0]) + 1
        if not fits or whole.strip() not in ("", _TOO_WIDE):
            raise ValueError("the drawing has a line too many or too few")
        rows = list(map(str.__add__, rows, more))
    if len(rows[0]) != int(parts[1]):
        raise ValueError(f"the drawing stops at column {len(rows[0])}")
    return rows


def _read_labelled(lines: list[str], first: int) -> list[str]:
    """The columns may be numbered above, from the first, and lettered below."""
    filled = [line for line in lines if line.strip()] or [""]
    above, below, cols = filled[0].split(), filled[-1].split(), None
    if below and below == [*string.ascii_lowercase[first - 1 :][: len(below)]]:
        lines, cols = lines[: lines.index(filled[-1])], len(below)
    numbers = [str(number) for number in range(first - 1, first + len(above))]
    if above and above in (numbers[1:], numbers[:-1]):
        lines, cols = lines[lines.index(filled[0]) + 1 :], len(above)
    lines = _without_row_numbers(lines, is_labelled=bool(cols))

    if any("|" in line for line in lines):
        rows = read_barred(lines, cols)
    else:
        rows = read_plain([line.translate(CANONICAL) for line in lines], cols)
    for number, row in enumerate(rows, 1):
        if unknown := row.strip("XO-")[:1]:
            raise ValueError(
                f"unknown mark {quoted(unknown)} in row {number}; "
                "use the letters X and O, and - for a blank"
            )
    check_lengths(rows)
    if cols not in (None, len(rows[0])):
        raise ValueError(
            f"{cols} columns have labels, but the rows have {len(rows[0])} cells; "
            "write - for each blank"
        )
    return rows


def _without_row_numbers(lines: list[str], is_labelled: bool) -> list[str]:
    found = list(map(_ROW_NUMBER.match, lines))
    numbers = [int(number[1]) for number in found if number]
    if not (is_labelled or numbers[:3] == [1, 2, 3]):
        return lines  # Any digits are unknown marks.
    for expected, given in enumerate(numbers, 0 if numbers[:1] == [0] else 1):
        if given != expected:
            raise ValueError(f"row {expected} is missing: the next is {given}")
    # A line with a number is a row, and with dots it cannot be taken for a rule.
    return [
        line[number.end() :].translate(_DOTS) if number else line
        for line, number in zip(lines, found, strict=True)
    ]
