"""Counting the line-free ways to go on from a position.

A set of open cells is an integer, and a table has one entry for every set.
"""

from array import array

_HAS_LINE = 255


def count_line_free(
    open_cells: int, mover_lines: list[int], waiter_lines: list[int]
) -> list[int]:
    """For t from 0 to open_cells, count the positions t moves on that have no line.

    A player's lines are given as the sets of open cells that would finish them.
    """
    size = 1 << open_cells
    mover, waiter = _classify(mover_lines, size), _classify(waiter_lines, size)
    counts = []
    for each in range(open_cells // 2 + 1):
        # ways[cells]: how many line-free sets of `each` marks the waiter has in there.
        ways = array("I", (marks == each for marks in waiter))
        _sum_over_subsets(ways)
        for wanted in (each, each + 1):
            # Reversing a table pairs each set with the cells that it leaves.
            pairs = zip(mover, reversed(ways), strict=True)
            counts.append(sum(count for marks, count in pairs if marks == wanted))
    return counts[: open_cells + 1]


def _classify(lines: list[int], size: int) -> bytes:
    """Each set's number of cells, or _HAS_LINE if it holds one of the lines."""
    held = array("I", [0]) * size
    for line in lines:
        held[line] = 1
    _sum_over_subsets(held)
    return bytes(
        _HAS_LINE if held[cells] else cells.bit_count() for cells in range(size)
    )


def _sum_over_subsets(table: "array[int]") -> None:
    """Replace each set's entry by the sum of its subsets' entries, a cell at a time."""
    cell = 1
    while cell < len(table):
        for start in range(0, len(table), 2 * cell):
            for without in range(start, start + cell):
                table[without + cell] += table[without]
        cell *= 2
