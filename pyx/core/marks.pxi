# Boards as arrays hold them: a byte for each cell, where X is 1, O is -1 and open is 0.

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int8_t


cdef struct Board:
    int rows
    int cols
    int k
    int size
    int8_t *marks  # The next board of an array starts `size` bytes on.


cdef inline char mover_of(Position position) noexcept nogil:
    return b"O" if position.lead > 0 else b"X"


cdef inline void *items_of(array) except? NULL:
    """Of an array or a memoryview, which the caller keeps alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    PyBuffer_Release(&view)
    return view.buf


cdef inline Board board_at(Position grid, void *marks) noexcept:
    return Board(grid.rows, grid.cols, grid.k, grid.rows * grid.cols, <int8_t *>marks)


cdef inline Board board_of(Position position, int8_t *room) noexcept:
    cdef const char *cells = position.cells
    cdef int cell
    for cell in range(position.rows * position.cols):
        room[cell] = (cells[cell] == b"X") - (cells[cell] == b"O")
    return board_at(position, room)


cdef inline int lead_on(Board board) noexcept nogil:
    """How many more marks X has than O."""
    cdef int cell, lead = 0
    for cell in range(board.size):
        lead += board.marks[cell]
    return lead
