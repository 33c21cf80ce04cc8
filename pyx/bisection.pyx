"""Blocks of random games, each found by bisection. Mirror: _pure/bisection.py.

This lays the position out; simd/kernels/bisection.h plays the games.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset
from naughts._native.position cimport Position, mover_of
from simd cimport (
    MAX_CELLS,
    SCRATCH_VECTORS,
    WIDEST_VECTOR,
    Layout,
    Span,
    import_simd,
    simd,
)

import_simd()


cdef struct Run:
    Layout layout
    uint64_t wins[MAX_CELLS + 2]  # The kernel may add 0 to one move too many.


cdef void add_spans(Layout *layout, int first, int step, int length) noexcept:
    """Cover the windows along a row, column or diagonal that a side could fill."""
    cdef int i, side, k = layout.k, windows = 0
    cdef int since_mover = 0, since_other = 0  # Cells since each side's last mark.
    for i in range(length):
        side = layout.sides[first + i * step]
        since_mover = 0 if side == 0 else since_mover + 1
        since_other = 0 if side == 1 else since_other + 1
        if max(since_mover, since_other) < k:
            windows = 0
            continue
        if windows % k == 0:
            layout.spans[layout.span_count] = Span(first + (i - k + 1) * step, step, 0)
            layout.span_count += 1
        layout.spans[layout.span_count - 1].windows += 1
        windows += 1


cdef void lay_out(Layout *layout, Position position) noexcept:
    cdef int cell, row, col, length, rows = position.rows, cols = position.cols
    cdef const char *marks = position.cells
    cdef char owner, mover = mover_of(position)
    layout.k, layout.cell_count = position.k, rows * cols
    layout.open_count = layout.span_count = 0
    for cell in range(rows * cols):
        owner = marks[cell]
        layout.sides[cell] = -1 if owner == b"-" else owner != mover
        if owner == b"-":
            layout.open[layout.open_count] = cell
            layout.open_count += 1
    for row in range(rows):
        add_spans(layout, row * cols, 1, cols)
    for col in range(cols):
        add_spans(layout, col, cols, rows)
    for col in range(1 - rows, cols):  # Where a diagonal would cross row 0.
        row = max(-col, 0)
        length = min(rows, cols - col) - row
        add_spans(layout, row * cols + col + row, cols + 1, length)
        add_spans(layout, row * cols + cols - 1 - (col + row), cols - 1, length)


def play_grid(
    Position position not None,
    uint64_t key,
    uint64_t first_block,
    Py_ssize_t block_size,
    Py_ssize_t games,
):
    cdef Py_ssize_t size, vectors = SCRATCH_VECTORS * position.rows * position.cols
    cdef Run *run = <Run *>malloc(sizeof(Run))
    cdef char *memory = <char *>malloc((vectors + 1) * WIDEST_VECTOR)
    cdef char *aligned = memory + -<size_t>memory % WIDEST_VECTOR
    try:
        if not run or not memory:
            raise MemoryError
        lay_out(&run.layout, position)
        memset(run.wins, 0, (run.layout.open_count + 2) * sizeof(uint64_t))
        with nogil:
            while games:
                size = min(games, block_size)
                simd.play_bisected(
                    &run.layout, key, first_block, size, aligned, run.wins
                )
                games -= size
                first_block += 1
        return [run.wins[move] for move in range(run.layout.open_count + 1)]
    finally:
        free(run)
        free(memory)
