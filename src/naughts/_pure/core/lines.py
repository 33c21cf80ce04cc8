"""Every line on any grid, on one bit-board word a row."""

from naughts._pure.core.position import Position


def find_lines(position: Position, mark: str, possible: bool) -> list[tuple[int, int]]:
    """Return (first cell, step) for every k of this mark in a row.

    With `possible`, open cells count as the mark's too.
    """
    rows, cols, k = position.rows, position.cols, position.k
    marks = position.marks.replace("-", mark) if possible else position.marks
    bits = marks.translate({ord(m): "1" if m == mark else "0" for m in "XO-"})
    # Reversed, so that column 0 is the lowest bit.
    words = [int(bits[row * cols : (row + 1) * cols][::-1], 2) for row in range(rows)]

    lines = []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        for row in range(rows - (k - 1) * down):
            # Slide each later cell of a run onto its first, and keep what all share.
            starts = words[row]
            for i in range(1, k):
                word = words[row + i * down]
                starts &= word << i if across < 0 else word >> i * across
            for col in range(starts.bit_length()):
                if starts >> col & 1:
                    lines.append((row * cols + col, down * cols + across))
    return lines
