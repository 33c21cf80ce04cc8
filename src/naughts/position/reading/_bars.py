"""Reading cells that stand between bars, with or without ruled lines."""

from itertools import compress

from naughts._quoting import quoted
from naughts.position._grid import MIN_SIDE
from naughts.position.reading._rows import (
    BAR,
    ambiguous,
    canonical,
    check_lengths,
    check_marks,
    split_rows,
)
from naughts.position.reading._rules import drawn_rows, find_rules


def read_barred(lines: list[str], cols: int | None = None) -> list[str]:
    """`cols` is the number of columns, if the drawing gives it."""
    lines = [row for row in split_rows(lines) if row.strip()]
    ruled = find_rules(lines)
    lines = [canonical(line) for line in lines]
    rules = list(compress(lines, ruled))
    if "┌" in lines[0] and "└" not in lines[-1]:
        raise ValueError("the drawing has a top but no bottom")
    drawn = drawn_rows(lines, ruled)
    if not drawn:
        raise ValueError("the position has only ruled lines")
    rows = [line.split(BAR) for line in drawn]
    check_marks(["".join(row) for row in rows])
    check_lengths([len(row) for row in rows])

    first, last = _is_blank(rows, 0), _is_blank(rows, -1)
    if any("-" in line for line in drawn) and not _has_blank_spaces(rows):
        rows = [row[first : len(row) - last] for row in rows]
    elif first and last and _has_outer_bars(rows, rules, cols):
        rows = [row[1:-1] for row in rows]
    elif cols is None:
        _check_edges(rows, rules)
    return ["".join(_mark(cell) for cell in row) for row in rows]


def _is_blank(rows: list[list[str]], column: int) -> bool:
    return not any(row[column].strip() for row in rows)


def _has_blank_spaces(rows: list[list[str]]) -> bool:
    return not all(cell.strip() for row in rows for cell in row[1:-1])


def _has_room(rows: list[list[str]], edge: int) -> bool:
    """Whether an edge is as wide as a cell there would be, with one side's padding."""
    return all(2 * len(row[edge]) >= max(len(row[1]), 1) for row in rows)


def _has_outer_bars(rows: list[list[str]], rules: list[str], cols: int | None) -> bool:
    """With nothing outside the first and last bars, those may still be inner ones."""
    pieces = len(rows[0])
    if cols is not None:
        return pieces != cols
    if not _has_room(rows, 0):
        return True
    if rules:
        return len(rules[0]) - len(rules[0].lstrip()) >= len(rows[0][0])
    if pieces - 2 < MIN_SIDE:
        return False
    left, inner, right = (len(rows[0][column]) for column in (0, 1, -1))
    if _has_room(rows, -1):
        if right <= inner and pieces - 2 != len(rows):
            return False
    elif left > inner and not right and pieces != len(rows):
        return True  # It is only indented.
    raise ambiguous("its first and last bars may be a frame, or follow blank cells")


def _check_edges(rows: list[list[str]], rules: list[str]) -> None:
    """A bar with no room beyond it may close the rows, or hide a trimmed blank."""
    reach = len(rules[0].rstrip()) - len(BAR.join(rows[0][:-1]) + BAR) if rules else 0
    width = len(rows[0][1]) if len(rows[0]) > 1 else 0
    for edge, is_ruled_off in ((0, False), (-1, 0 < width <= 2 * reach <= 2 * width)):
        is_plain = len(rows[0]) <= MIN_SIDE or not _is_blank(rows, edge)
        if not (is_plain or is_ruled_off or _has_room(rows, edge)):
            raise ambiguous("an outer bar on one side only may stand by blank cells")


def _mark(cell: str) -> str:
    if len(mark := cell.strip()) > 1:
        raise ValueError(f"{quoted(mark)} is not one cell; put a bar between cells")
    return mark or "-"
