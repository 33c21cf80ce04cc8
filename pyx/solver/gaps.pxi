# What the solver can tell from a side's gaps alone.


cdef enum:
    MAX_LINES = 168  # Of 8x8 with k = 3.
    SCALE = 27
    HALF = 1 << SCALE - 1  # The weight of a gap of one cell.
    QUARTER = HALF // 2
    EIGHTH = HALF // 4


cdef struct Gap:
    uint64_t cells  # What a line still needs.
    int64_t weight  # Doubles with each cell fewer.


cdef struct Forks:
    uint64_t cells
    uint64_t stops


cdef inline Forks find_forks(const Gap *gaps, int count) noexcept nogil:
    cdef Forks forks = Forks(0, UINT64_MAX)
    cdef uint64_t latest[64]
    cdef uint64_t gap, rest, seen = 0
    cdef int i, cell
    for i in range(count):
        if gaps[i].weight == QUARTER:
            gap = rest = gaps[i].cells
            while rest:
                cell = lowest_index(rest)
                rest &= rest - 1
                if seen >> cell & 1 and latest[cell] != gap:
                    forks.cells |= 1ULL << cell
                    forks.stops &= gap | latest[cell]
                latest[cell] = gap
            seen |= gap
    return forks


cdef inline uint64_t fork_threats(const Gap *gaps, int count) noexcept nogil:
    cdef uint64_t both, cells = 0, latest = 0
    cdef int i
    for i in range(count):
        if gaps[i].weight == EIGHTH:
            both, latest = gaps[i].cells & latest, gaps[i].cells
            cells |= both if both & both - 1 else 0
    return cells
