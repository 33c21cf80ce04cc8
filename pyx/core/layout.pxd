# A position as its open cells and its windows: the runs of k cells that a side could
# still fill. The mirrors ask _pure/core/lines.py for those.

from naughts._native.position cimport Position, mover_of
from simd cimport Layout, Span


cdef inline void add_spans(Layout *layout, int first, int step, int length) noexcept:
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


cdef inline void lay_out(Layout *layout, Position position) noexcept:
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
