# A position as its open cells and its windows: the runs of k cells that a side could
# still fill.


cdef inline void add_spans(Layout *layout, Ray ray) noexcept nogil:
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


cdef inline void lay_out(Layout *layout, Board board) noexcept nogil:
    cdef Ray rays[MAX_RAYS]
    cdef Ray ray
    cdef int cell, mark, open_count = 0, waiter = 1 if lead_on(board) > 0 else -1
    for cell in range(board.size):
        mark = board.marks[cell]
        layout.sides[cell] = (mark == waiter) - (mark == 0)
        layout.open[open_count] = cell
        open_count += mark == 0
    layout.k, layout.cell_count = board.k, board.size
    layout.open_count, layout.span_count = open_count, 0
    for ray in rays[:list_rays(rays, board.rows, board.cols)]:
        if ray.length >= board.k:
            add_spans(layout, ray)
