"""Every line on any grid, on one bit-board word a row. Mirror: _pure/core/lines.py."""

from libc.stdint cimport uint64_t
from naughts._native.position cimport Position


cdef inline uint64_t run_starts(
    const uint64_t *words, int k, int down, int across
) noexcept:
    """The columns of words[0] from which k marks run in this direction."""
    cdef uint64_t starts = words[0], word
    cdef int i = 1
    while starts and i < k:
        word = words[i * down]
        starts &= word << i if across < 0 else word >> i * across
        i += 1
    return starts


def find_lines(Position position not None, str mark, bint possible):
    cdef const char *marks = position.cells
    cdef uint64_t words[64]
    cdef uint64_t starts
    cdef int rows = position.rows, cols = position.cols, k = position.k
    cdef char owner, wanted = ord(mark)
    cdef int row, col, down, across
    for row in range(rows):
        words[row] = 0
        for col in range(cols):
            owner = marks[row * cols + col]
            if owner == wanted or possible and owner == b"-":
                words[row] |= 1ULL << col

    lines = []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        for row in range(rows - (k - 1) * down):
            starts = run_starts(words + row, k, down, across)
            col = 0
            while starts:
                if starts & 1:
                    lines.append((row * cols + col, down * cols + across))
                starts >>= 1
                col += 1
    return lines
