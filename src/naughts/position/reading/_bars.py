"""Reading cells that stand between bars, with or without ruled lines."""

import re
from itertools import groupby

from naughts._quoting import quoted
from naughts.position._grid import MIN_SIDE
from naughts.position.reading._rows import CANONICAL, ambiguous, check_lengths

# Only a ruled line has a cross, a colon, or more than one dash between bars.
_RULE = re.compile(r"(?=.*(?:[^-_|]|[-_]{2}))[-_=+|:–—\u2500-\u257f]+")
_DASHES = re.compile(r"\|?([-_])(\|\1)*\|?")  # A blank row, or else a ruled line.


def read_barred(lines: list[str], cols: int | None) -> list[str]:
    """`cols` is the number of columns, if the drawing has labels."""
    lines = [row for line in lines for row in line.split("/") if row.strip()]
    if "┌" in lines[0] and "└" not in lines[-1]:
        raise ValueError("the drawing has a top but no bottom")
    rules = {line for line in lines if _RULE.fullmatch("".join(line.split()))}
    if rules.isdisjoint(lines[1:-1]):  # Or those show what a rule is.
        rules |= _dashed_rules([line for line in lines if line not in rules])
    rows = [line.translate(CANONICAL).split("|") for line in _drawn_rows(lines, rules)]
    check_lengths(rows)
    inside = _inside(rows, next(filter(rules.__contains__, lines), ""), cols)
    rows = [[cell.strip() or "-" for cell in row[inside]] for row in rows]
    if long := [cell for row in rows for cell in row if len(cell) > 1]:
        raise ValueError(f"{quoted(long[0])} is not one cell; put a bar between cells")
    return list(map("".join, rows))


def _dashed_rules(lines: list[str]) -> set[str]:
    """Of the lines with one dash to a cell, those that are unlike the rows."""
    dashed = {line for line in lines if _DASHES.fullmatch("".join(line.split()))}
    if not (model := next(filter(dashed.__contains__, lines), "")):
        return set()
    columns = [i for i, piece in enumerate(model.split("|")) if piece.strip()]
    rows = [line for line in lines if line not in dashed]
    cells = (row.split("|")[columns[0] : columns[-1] + 1] for row in rows)
    blanks = {cell.strip() for row in cells for cell in row} - set("XOxo")
    rules = {line for line in dashed if blanks and blanks.isdisjoint(line)}
    if rows and all(" " in row.strip() for row in rows):
        rules |= {line for line in dashed if " " not in line.strip()}

    def may_be_rules(some: list[str]) -> bool:
        """Whether the drawing makes as much sense without those lines as with them."""
        left = len(lines) - len(some)
        if left < MIN_SIDE or not dashed.issuperset(some):
            return False
        if left == len(rows) and not blanks:  # Nothing else is blank.
            return True
        is_table = columns[0] > 0 and len(lines) != len(columns)  # As in Markdown.
        return "-" in some[0] and (is_table if len(some) == 1 else left == len(columns))

    if rules:
        left = sum(line not in rules for line in lines)
        if left >= MIN_SIDE and rules.isdisjoint([lines[0], lines[-1]]):
            return rules
    # Rules go under the first row, between all the rows, or around them too.
    elif not any(map(may_be_rules, [lines[1:2], lines[1::2], lines[::2]])):
        return set()
    raise ambiguous(
        f"{quoted(model.strip())} may be a blank row, or a ruled line",
        "write . for each blank, and --- in each cell of a ruled line",
    )


def _drawn_rows(lines: list[str], rules: set[str]) -> list[str]:
    """The lines that hold cells. Between two rules, the others only add height."""
    runs = groupby(lines, rules.__contains__)
    bands = [list(band) for is_ruled, band in runs if not is_ruled]
    marked = [[line for line in band if line.strip(" \t|")] for band in bands]
    if not bands:
        raise ValueError("the position has only ruled lines")
    if len(bands) >= MIN_SIDE and max(map(len, marked)) <= 1:
        return [(some or band)[0] for some, band in zip(marked, bands, strict=True)]
    # Markdown rules off its first row, which may be an empty heading unless square.
    is_markdown = len(bands) == 2 and len(bands[0]) == 1
    if is_markdown and not marked[0]:
        is_markdown = bands[0][0].count("|") == len(bands[1]) + 2
    if len(bands) > 1 and not is_markdown and max(map(len, bands)) > 1:
        raise ambiguous(
            "only some rows have a ruled line between them", "rule all or none"
        )
    return [line for band in bands for line in band]


def _inside(rows: list[list[str]], rule: str, cols: int | None) -> slice:
    """The pieces that are cells. An empty edge may be blank, or outside a frame."""
    pieces, whole, framed = len(rows[0]), slice(None), slice(1, -1)
    first, last = (not any(row[edge].strip() for row in rows) for edge in (0, -1))
    has_dashes = any("-" in cell for row in rows for cell in row)
    if has_dashes and all(cell.strip() for row in rows for cell in row[1:-1]):
        return slice(first, pieces - last)  # No space is a blank.
    if cols or pieces <= MIN_SIDE:
        return framed if first and last and cols == pieces - 2 else whole

    # A blank cell has room: it is as wide as another, but for one side's padding.
    left, inner, right = (len(rows[0][column]) for column in (0, 1, -1))
    has_left, has_right = (
        all(2 * len(row[edge]) >= max(len(row[1]), 1) for row in rows)
        for edge in (0, -1)
    )
    if rule:  # It shows where the grid begins and ends.
        overhang = len(rule.rstrip()) - len("|".join(rows[0])) + right
        has_left &= bool(rule[:left].strip())
        has_right |= 0 < inner <= 2 * overhang <= 2 * inner
    elif first and last and has_left and pieces - 2 >= MIN_SIDE:
        if left > inner and not right and pieces != len(rows):
            return framed  # It is only indented.
        has_right &= right <= inner and pieces - 2 != len(rows)
    if first and last and not has_left:
        return framed
    if (has_left or not first) and (has_right or not last):
        return whole
    raise ambiguous("an outer bar may be a frame, or stand beside blank cells")
