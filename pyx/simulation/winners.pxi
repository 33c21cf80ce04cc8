# The results of many boards at once.
#
# Eight boards share a 16-bit word for each cell, with two bits each: the lower for X
# and the upper for O. Every loop runs along an array, so that compilers vectorise it.


cdef enum:
    WIDTH = 64  # Words for each cell. Board b is in pair b // WIDTH of word b % WIDTH.
    BATCH = 8 * WIDTH


cdef struct Batch:
    uint16_t lines[WIDTH]
    uint16_t full[WIDTH]
    uint16_t cells[MAX_CELLS][WIDTH]
    uint16_t packed[WIDTH * 2 * MAX_CELLS]
    int8_t last_batch[BATCH * 2 * MAX_CELLS]
    Layout layout


cdef inline uint8_t pack_four(const int8_t *marks, Py_ssize_t gap) noexcept nogil:
    """The two lowest bits of each: 01 for X, 11 for O and 00 for an open cell."""
    cdef uint8_t packed = 0
    cdef int i
    for i in range(3, -1, -1):
        packed = <uint8_t>(4 * packed) + (marks[i * gap] & 3)
    return packed


cdef void read_batch(Batch *batch, const int8_t *marks, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t i, j, cell, gap = WIDTH * size
    cdef uint16_t word
    for i in range(gap):
        word = pack_four(marks + 4 * gap + i, gap)
        batch.packed[i] = word << 8 | pack_four(marks + i, gap)
    memset(batch.full, 0xFF, sizeof(batch.full))
    for cell in range(batch.layout.cell_count):
        for i in range(0, <Py_ssize_t>WIDTH, 8):
            for j in range(8):
                batch.cells[cell][i + j] = batch.packed[(i + j) * size + cell]
        for i in range(<Py_ssize_t>WIDTH):
            word = batch.cells[cell][i]
            batch.full[i] &= word
            batch.cells[cell][i] = word ^ (word >> 1 & 0x5555)


cdef void find_lines(Batch *batch) noexcept nogil:
    cdef uint16_t filled[WIDTH]
    cdef Py_ssize_t i, window, along
    cdef Span span
    memset(batch.lines, 0, sizeof(batch.lines))
    for span in batch.layout.spans[:batch.layout.span_count]:
        for window in range(span.windows):
            memset(filled, 0xFF, sizeof(filled))
            for along in range(window, window + batch.layout.k):
                for i in range(<Py_ssize_t>WIDTH):
                    filled[i] &= batch.cells[span.first + along * span.step][i]
            for i in range(<Py_ssize_t>WIDTH):
                batch.lines[i] |= filled[i]


cdef void write_results(Batch *batch, uint32_t *to, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i, pair
    cdef uint16_t x, o, result
    for pair in range((count - 1) // WIDTH + 1):
        x, o = 1 << 2 * pair, 2 << 2 * pair
        for i in range(min(count - pair * WIDTH, <Py_ssize_t>WIDTH)):
            result = c"D" if <uint16_t>(batch.full[i] & x) else c"-"
            result = c"O" if <uint16_t>(batch.lines[i] & o) else result
            result = c"X" if <uint16_t>(batch.lines[i] & x) else result
            to[pair * WIDTH + i] = result


def find_winners(Position empty not None, marks, winners):
    cdef int size = empty.rows * empty.cols
    judge_all(empty, items_of(marks), size, <uint32_t *>items_of(winners), len(winners))


cdef judge_all(Position empty, void *marks, int size, uint32_t *results, size_t boards):
    """The boards are `size` bytes apart, which may be up to twice their cells."""
    cdef const int8_t *unread = <int8_t *>marks
    cdef Py_ssize_t count = boards
    cdef Batch *batch = <Batch *>malloc(sizeof(Batch))
    if not batch:
        raise MemoryError
    lay_out(&batch.layout, board_of(empty, batch.last_batch))
    with nogil:
        while count > 0:
            if count < BATCH:
                memset(batch.last_batch, 0, BATCH * size)
                unread = <int8_t *>memcpy(batch.last_batch, unread, count * size)
            read_batch(batch, unread, size)
            find_lines(batch)
            write_results(batch, results, min(count, <Py_ssize_t>BATCH))
            unread += BATCH * size
            results += min(count, <Py_ssize_t>BATCH)
            count -= BATCH
    free(batch)
