# What the solver can tell from a side's gaps alone.


cdef enum:
    MAX_LINES = 168  # Of 8x8 with k = 3.
    SCALE = 27
    HALF = 1 << SCALE - 1  # The weight of a gap of one cell.
    QUARTER = HALF // 2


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


cdef inline uint64_t cheapest_pair(
    const Gap *gaps, int count, uint64_t cells
) noexcept nogil:
    """Most gaps cross the cells at just one, and can be summed for it beforehand."""
    cdef Gap crossing[MAX_LINES]
    cdef int64_t alone[64]
    cdef int64_t cost, least = INT64_MAX
    cdef uint64_t both, shared, others, pair = 0, rest = cells
    cdef int i, crossings = 0, overlaps = 0
    cdef bint several
    for i in range(count):
        crossing[crossings] = Gap(gaps[i].cells & cells, gaps[i].weight)
        crossings += gaps[i].cells & cells != 0
    while rest:
        alone[lowest_index(rest)] = 0
        rest &= rest - 1
    for i in range(crossings):
        several = crossing[i].cells & crossing[i].cells - 1 != 0
        alone[lowest_index(crossing[i].cells)] += 0 if several else crossing[i].weight
        crossing[overlaps] = crossing[i]
        overlaps += several
    while cells:
        others = cells & cells - 1
        while others:
            both = cells & (0 - cells) | others & (0 - others)
            cost = alone[lowest_index(cells)] + alone[lowest_index(others)]
            for i in range(overlaps):
                shared = crossing[i].cells & both
                cost += crossing[i].weight * ((shared != 0) - 3 * (shared == both))
            if cost < least:
                pair, least = both, cost
            others &= others - 1
        cells &= cells - 1
    return pair


cdef inline bint can_be_held(const Gap *gaps, int count) noexcept nogil:
    cdef Gap unpaired[MAX_LINES]
    cdef Gap gap
    cdef uint64_t shared, pair, heaviest = 0
    cdef int64_t potential = 0, most = 0
    cdef int i, kept
    for i in range(count):
        potential += gaps[i].weight
        heaviest = gaps[i].cells if gaps[i].weight > most else heaviest
        most = max(most, gaps[i].weight)
    while potential >= HALF:
        if most == HALF:
            return False
        pair = heaviest if most == QUARTER else cheapest_pair(gaps, count, heaviest)
        potential = most = kept = 0
        for i in range(count):  # With no branches, which would be unpredictable.
            shared = gaps[i].cells & pair
            gap.cells = gaps[i].cells ^ shared
            gap.weight = (gaps[i].weight << (shared != 0)) * (shared != pair)
            unpaired[kept] = gap
            kept += shared != pair
            potential += gap.weight
            heaviest = gap.cells if gap.weight > most else heaviest
            most = max(most, gap.weight)
        gaps, count = unpaired, kept
    return True
