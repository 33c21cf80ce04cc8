# A position as its open cells and its windows: the runs of k cells that a side could
# still fill.

from core.rays cimport MAX_RAYS, Ray, list_rays
from naughts._native.position cimport Position, mover_of
from simd cimport Layout, Span


cdef inline void add_spans(Layout *layout, Ray ray) noexcept:
    """Cover the windows along a ray that a side could fill."""
    cdef int i, side, k = layout.k, windows = 0, first = ray.first, step = ray.step
    cdef int since_mover = 0, since_other = 0  # Cells since each side's last mark.
    for i in range(ray.length):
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
    cdef Ray rays[MAX_RAYS]
    cdef Ray ray
    cdef int cell, rows = position.rows, cols = position.cols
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
    for ray in rays[:list_rays(rays, rows, cols)]:
        add_spans(layout, ray)
