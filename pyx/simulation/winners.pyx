"""The results of many boards at once.

Eight boards share a 16-bit word for each cell, with two bits each: the lower for X and
the upper for O. Every loop runs along an array, so that compilers vectorise it.
"""

from core.layout cimport lay_out
from core.marks cimport items_of
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset
from naughts._native.position cimport Position
from simd cimport MAX_CELLS, Layout, Span


cdef enum:
    WIDTH = 64  # Words for each cell. Board b is in pair b // WIDTH of word b % WIDTH.
    BATCH = 8 * WIDTH


cdef struct Boards:
    uint16_t lines[WIDTH]
    uint16_t full[WIDTH]
    uint16_t cells[MAX_CELLS][WIDTH]
    uint16_t packed[WIDTH * MAX_CELLS]
    int8_t last_batch[BATCH * MAX_CELLS]
    Layout layout


cdef inline uint8_t pack_four(const int8_t *marks, Py_ssize_t gap) noexcept nogil:
    """The two lowest bits of each: 01 for X, 11 for O and 00 for an open cell."""
    cdef uint8_t packed = 0
    cdef int i
    for i in range(3, -1, -1):
        packed = <uint8_t>(4 * packed) + (marks[i * gap] & 3)
    return packed


cdef void read_batch(Boards *boards, const int8_t *marks) noexcept nogil:
    cdef Py_ssize_t i, j, cell, size = boards.layout.cell_count, gap = WIDTH * size
    cdef uint16_t word
    for i in range(gap):
        word = pack_four(marks + 4 * gap + i, gap)
        boards.packed[i] = word << 8 | pack_four(marks + i, gap)
    memset(boards.full, 0xFF, sizeof(boards.full))
    for cell in range(size):
        for i in range(0, <Py_ssize_t>WIDTH, 8):
            for j in range(8):
                boards.cells[cell][i + j] = boards.packed[(i + j) * size + cell]
        for i in range(<Py_ssize_t>WIDTH):
            word = boards.cells[cell][i]
            boards.full[i] &= word
            boards.cells[cell][i] = word ^ (word >> 1 & 0x5555)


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


cdef void write_results(Boards *boards, uint32_t *to, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i, pair
    cdef uint16_t x, o, result
    for pair in range((count - 1) // WIDTH + 1):
        x, o = 1 << 2 * pair, 2 << 2 * pair
        for i in range(min(count - pair * WIDTH, <Py_ssize_t>WIDTH)):
            result = c"D" if <uint16_t>(boards.full[i] & x) else c"-"
            result = c"O" if <uint16_t>(boards.lines[i] & o) else result
            result = c"X" if <uint16_t>(boards.lines[i] & x) else result
            to[pair * WIDTH + i] = result


def find_winners(Position empty not None, marks, winners):
    cdef const int8_t *unread = <const int8_t *>items_of(marks)
    cdef uint32_t *results = <uint32_t *>items_of(winners)
    cdef Py_ssize_t count = len(winners), size = empty.rows * empty.cols
    cdef Boards *boards = <Boards *>malloc(sizeof(Boards))
    if not boards:
        raise MemoryError
    lay_out(&boards.layout, empty)
    with nogil:
        while count > 0:
            if count < BATCH:
                memset(boards.last_batch, 0, BATCH * size)
                unread = <int8_t *>memcpy(boards.last_batch, unread, count * size)
            read_batch(boards, unread)
            find_lines(boards)
            write_results(boards, results, min(count, <Py_ssize_t>BATCH))
            unread += BATCH * size
            results += min(count, <Py_ssize_t>BATCH)
            count -= BATCH
    free(boards)
