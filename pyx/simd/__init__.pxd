# The table of kernels, for the extensions that call them. They get it from table.pxi.

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "simd/simd.h" nogil:
    enum:
        WIDEST_VECTOR
        WORDS
        MOVE_ORDERS
        MAX_CELLS
        SCRATCH_VECTORS
        TAKES_WINS
        BLOCKS_WINS

    ctypedef struct Twister:
        uint32_t state[WORDS]
        int used

    ctypedef struct Span:
        uint16_t first
        uint8_t step, windows

    ctypedef struct Layout:
        int k, cell_count, open_count, span_count
        int8_t sides[MAX_CELLS]
        uint16_t open[MAX_CELLS]
        Span spans[4 * MAX_CELLS]

    ctypedef struct Record:
        int16_t *moves
        uint32_t *winners
        uint32_t marks[2]

    ctypedef struct Job:
        Layout layout
        int skills[2]
        uint64_t key
        uint64_t wins[MAX_CELLS + 2]
        Record record
        void *scratch

    ctypedef struct Network:
        pass

    ctypedef struct View:
        uint16_t patterns[2][4]
        uint16_t shapes[2]

    ctypedef struct Change:
        View before
        uint16_t cell, direction
        uint16_t after[2]

    ctypedef struct Moves:
        int64_t *first
        int64_t *end

    ctypedef struct Totals:
        pass

    ctypedef struct Judge:
        const Network *net
        const View *views
        int32_t rows, cols, lead, draw
        int32_t ratings[MAX_CELLS]

    ctypedef struct Kernels:
        const char *name
        void prepare() nogil
        void play_random(
            Twister *twister, Py_ssize_t games, Py_ssize_t words, uint64_t *outlasted
        ) nogil
        void jump(Twister *twister, const uint8_t *gaps) nogil
        void (*methods[5])(Job *job, uint64_t block, Py_ssize_t games) nogil
        void add_changes(
            const Network *net, const Change *change, const Change *end, Totals *totals
        ) nogil
        void weigh(Judge *judge, const Totals *totals, int mover) nogil
        void rate_moves(Judge *judge, int mover, Moves moves, Moves promising) nogil

    const Kernels **runnable_sets()
