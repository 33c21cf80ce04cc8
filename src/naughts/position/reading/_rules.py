"""Telling a drawing's ruled lines from its rows of cells."""

import re
from itertools import groupby

from naughts._quoting import quoted
from naughts.position._grid import MIN_SIDE
from naughts.position.reading._rows import BAR, ambiguous, canonical

_RULE = re.compile(r"[-=+|:–—\u2500-\u257f]+")
_DASHES = re.compile(r"\|?[-_](\|[-_])*\|?")  # A blank row, or else a ruled line.


def find_rules(lines: list[str]) -> list[bool]:
    """Whether each line is a ruled one."""
    ruled = [_is_rule(line) for line in lines]
    rest = [i for i, is_ruled in enumerate(ruled) if not is_ruled]
    if rest and not any(ruled[rest[0] : rest[-1]]):  # Or those show what a rule is.
        for i in _dashed_rules([lines[i] for i in rest]):
            ruled[rest[i]] = True
    return ruled


def _is_rule(line: str) -> bool:
    """Only a ruled line has a cross, a colon, or more than one dash between bars."""
    packed = canonical("".join(line.split()))
    return bool(_RULE.fullmatch(packed) and set(packed.split(BAR)) - {"", "-"})


def _dashed_rules(lines: list[str]) -> set[int]:
    """Of the lines with one dash to a cell, those that are evidently not blank rows."""
    dashed = {i for i, x in enumerate(lines) if _DASHES.fullmatch("".join(x.split()))}
    if not dashed:
        return dashed
    model, height = lines[min(dashed)], len(lines)
    rows = [line for i, line in enumerate(lines) if i not in dashed]
    columns = [i for i, piece in enumerate(model.split(BAR)) if piece.strip()]
    cells = (row.split(BAR)[columns[0] : columns[-1] + 1] for row in rows)
    blanks = {cell.strip() for row in cells for cell in row} - {"X", "O"}
    is_padded = rows and all(" " in row.strip() for row in rows)

    def is_unlike_a_row(line: str) -> bool:
        has_other_blanks = blanks and not any(b and b in line for b in blanks)
        return bool(has_other_blanks or (is_padded and " " not in line.strip()))

    def might_be_rules(places: range) -> bool:
        """Whether the drawing makes as much sense without those lines as with them."""
        left, width = height - len(places), len(columns)
        if left < MIN_SIDE or not dashed.issuperset(places):
            return False
        if len(dashed) == len(places) and not blanks:  # Nothing else is blank.
            return True
        is_markdown = len(places) == 1  # Which has outer bars.
        fits = columns[0] > 0 and height != width if is_markdown else left == width
        return fits and all("-" in lines[i] for i in places)

    # Rules go under the first row, between all the rows, or around them too.
    usual_places = range(1, 2), range(1, height, 2), range(0, height, 2)
    if rules := {i for i in dashed if is_unlike_a_row(lines[i])}:
        if height - len(rules) >= MIN_SIDE and not rules & {0, height - 1}:
            return rules
    elif not any(map(might_be_rules, usual_places)):
        return set()
    raise ambiguous(
        f"{quoted(model.strip())} may be a blank row, or a ruled line",
        "write . for each blank, and --- in each cell of a ruled line",
    )


def drawn_rows(lines: list[str], ruled: list[bool]) -> list[str]:
    """The lines that hold cells. Between two rules, the others only add height."""
    runs = groupby(zip(lines, ruled, strict=True), key=lambda pair: pair[1])
    bands = [[line for line, _ in run] for is_ruled, run in runs if not is_ruled]
    marked = [[line for line in band if line.strip(" \t|")] for band in bands]
    if len(bands) >= MIN_SIDE and all(len(band) <= 1 for band in marked):
        return [(some or band)[0] for some, band in zip(marked, bands, strict=True)]
    # Markdown rules off its first row, which may be an empty heading unless square.
    is_markdown = len(bands) == 2 and len(bands[0]) == 1
    if is_markdown and not marked[0]:
        is_markdown = bands[0][0].count(BAR) == len(bands[1]) + 2
    if len(bands) > 1 and not is_markdown and any(len(band) > 1 for band in bands):
        raise ambiguous(
            "only some rows have a ruled line between them", "rule all or none"
        )
    return [line for band in bands for line in band]
