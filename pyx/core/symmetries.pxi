# The rotations and reflections that keep a grid's shape, as ways of reading it.


cdef struct Symmetry:
    int first
    int down
    int across


cdef inline int source(Symmetry way, int row, int col) noexcept nogil:
    """The cell whose mark comes to this place."""
    return way.first + row * way.down + col * way.across


cdef inline int list_symmetries(Symmetry *found, int rows, int cols) noexcept nogil:
    """Write out up to eight, and return how many. The first changes nothing."""
    cdef int flips, first, down, across
    for flips in range(4):
        first = (flips & 1) * (cols - 1) + (flips >> 1) * (rows - 1) * cols
        down, across = -cols if flips >> 1 else cols, -1 if flips & 1 else 1
        found[flips] = Symmetry(first, down, across)
        found[flips + 4] = Symmetry(first, across, down)
    return 8 if rows == cols else 4
