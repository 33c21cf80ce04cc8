"""The results of many boards at once. Mirror: _pure/judge.py.

Eight boards share a 16-bit word for each cell, with X's marks in its low byte and O's
in its high one. Every loop runs along an array, so that compilers vectorise it.
"""

from layout cimport lay_out
from libc.stdint cimport int8_t, uint16_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset
from naughts._native.position cimport Position
from record cimport items_of
from simd cimport MAX_CELLS, Layout, Span


cdef enum:
    WIDTH = 64  # Words for each cell. Board b has bit b // WIDTH of word b % WIDTH.
    BATCH = 8 * WIDTH


cdef struct Boards:
    uint16_t lines[WIDTH]
    uint16_t full[WIDTH]
    uint16_t cells[MAX_CELLS][WIDTH]
    uint16_t packed[WIDTH * MAX_CELLS]
    Layout layout


cdef void read_boards(Boards *boards, const int8_t *marks, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i, bit, cell, size = boards.layout.cell_count
    cdef uint16_t word
    cdef uint16_t *packed = boards.packed
    cdef const int8_t *eighth
    memset(packed, 0, WIDTH * size * sizeof(uint16_t))
    for bit in range((count - 1) // WIDTH, -1, -1):
        eighth = marks + bit * WIDTH * size
        for i in range(min(count - bit * WIDTH, <Py_ssize_t>WIDTH) * size):
            # Either mark sets the low byte's bit, and -1 the high byte's too.
            packed[i] = 2 * packed[i] + (eighth[i] & 0x0101)
    memset(boards.full, 0xFF, sizeof(boards.full))
    for cell in range(size):
        for i in range(<Py_ssize_t>WIDTH):
            boards.cells[cell][i] = packed[i * size + cell]
        for i in range(<Py_ssize_t>WIDTH):
            word = boards.cells[cell][i]
            boards.full[i] &= word
            boards.cells[cell][i] = word ^ word >> 8


cdef void find_lines(Boards *boards) noexcept nogil:
    cdef uint16_t filled[WIDTH]
    cdef Py_ssize_t i, window, along
    cdef Span span
    memset(boards.lines, 0, sizeof(boards.lines))
    for span in boards.layout.spans[:boards.layout.span_count]:
        for window in range(span.windows):
            memset(filled, 0xFF, sizeof(filled))
            for along in range(window, window + boards.layout.k):
                for i in range(<Py_ssize_t>WIDTH):
                    filled[i] &= boards.cells[span.first + along * span.step][i]
            for i in range(<Py_ssize_t>WIDTH):
                boards.lines[i] |= filled[i]


cdef void write_results(const Boards *boards, uint32_t *results, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i, bit
    cdef uint16_t x, o, result
    for bit in range((count - 1) // WIDTH + 1):
        x, o = 1 << bit, 0x100 << bit
        for i in range(min(count - bit * WIDTH, <Py_ssize_t>WIDTH)):
            result = c"D" if <uint16_t>(boards.full[i] & x) else c"-"
            result = c"O" if <uint16_t>(boards.lines[i] & o) else result
            result = c"X" if <uint16_t>(boards.lines[i] & x) else result
            results[bit * WIDTH + i] = result


def find_winners(Position empty not None, marks, winners):
    cdef const int8_t *unread = <const int8_t *>items_of(marks)
    cdef uint32_t *results = <uint32_t *>items_of(winners)
    cdef Py_ssize_t size, count = len(winners)
    cdef Boards *boards = <Boards *>malloc(sizeof(Boards))
    if not boards:
        raise MemoryError
    lay_out(&boards.layout, empty)
    with nogil:
        while count:
            size = min(count, <Py_ssize_t>BATCH)
            read_boards(boards, unread, size)
            find_lines(boards)
            write_results(boards, results, size)
            unread += size * boards.layout.cell_count
            results += size
            count -= size
    free(boards)
