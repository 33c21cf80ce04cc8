"""Counting the line-free ways to go on from a position."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

include "core/bits.pxi"


cdef enum:
    HAS_LINE = 255
    IN_CACHE = 1 << 12
    BETWEEN_SIGNALS = 1 << 20


cdef inline void add_halves(uint32_t *table, size_t half) noexcept nogil:
    cdef size_t i
    for i in range(half):
        table[half + i] += table[i]


cdef int sum_over_subsets(uint32_t *table, size_t size) except -1 nogil:
    """Halve until a part fits the cache, so that most passes never leave it."""
    cdef size_t part, half = 1
    if size > <size_t>IN_CACHE:
        sum_over_subsets(table, size // 2)
        sum_over_subsets(table + size // 2, size // 2)
        add_halves(table, size // 2)
        if size >= <size_t>BETWEEN_SIGNALS:
            with gil:
                PyErr_CheckSignals()
        return 0
    if size >= 8:  # The three passes that are too narrow for a vector loop.
        for part in range(size // 8):
            sum_eight(table + 8 * part)
        half = 8
    while half < size:
        for part in range(size // (2 * half)):
            add_halves(table + 2 * half * part, half)
        half *= 2
    return 0


cdef inline void sum_eight(uint32_t *table) noexcept nogil:
    cdef size_t i
    for i in range(4):
        add_halves(table + 2 * i, 1)
    for i in range(2):
        add_halves(table + 4 * i, 2)
    add_halves(table, 4)


cdef int classify(uint8_t *sizes, list lines, uint32_t *table, size_t size) except -1:
    """Note each set's number of cells, or that it holds one of the lines."""
    cdef size_t cells
    memset(table, 0, size * sizeof(uint32_t))
    for cells in lines:
        table[cells] = 1
    with nogil:
        sum_over_subsets(table, size)
        for cells in range(size):
            sizes[cells] = HAS_LINE if table[cells] else popcount(cells)
    return 0


def count_line_free(int open_cells, list mover_lines, list waiter_lines):
    cdef size_t cells, size = <size_t>1 << open_cells
    cdef uint32_t *table = <uint32_t *>malloc(size * (sizeof(uint32_t) + 2))
    cdef uint8_t *mover
    cdef uint8_t *waiter
    cdef uint8_t each
    cdef uint64_t level, ahead
    if not table:
        raise MemoryError
    try:
        mover = <uint8_t *>(table + size)
        waiter = mover + size
        classify(mover, mover_lines, table, size)
        classify(waiter, waiter_lines, table, size)
        counts = []
        for each in range(open_cells // 2 + 1):
            level = ahead = 0
            with nogil:
                for cells in range(size):
                    table[cells] = waiter[cells] == each
                sum_over_subsets(table, size)
                for cells in range(size):
                    level += table[size - 1 - cells] * (mover[cells] == each)
                    ahead += table[size - 1 - cells] * (mover[cells] == each + 1)
            counts += [level, ahead]
        return counts[:open_cells + 1]
    finally:
        free(table)
