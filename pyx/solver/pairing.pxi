# The search for pairs of cells that stop every line. The mirror explains the method.
# A set of lines has a bit for each gap.


cdef enum:
    MAX_K = 21
    NEXT_MOVE = 64
    NOBODY = 65
    MAX_PAIRED_LINES = 64
    PATIENCE = 5


cdef struct Pairing:
    uint64_t loose
    uint64_t lines_on[NOBODY + 1]
    uint64_t duties[NOBODY + 1]
    int urgencies[MAX_PAIRED_LINES]
    uint8_t mates[NOBODY + 1]


cdef inline int urgency(const Pairing *pairing, uint64_t lines) noexcept nogil:
    cdef int total = 0
    while lines:
        total += pairing.urgencies[lowest_index(lines)]
        lines &= lines - 1
    return total


cdef inline void part(Pairing *pairing, int cell) noexcept nogil:
    cdef int mate = pairing.mates[cell]
    pairing.loose |= pairing.duties[cell]
    pairing.duties[cell] = pairing.duties[mate] = 0
    pairing.mates[cell] = pairing.mates[mate] = NOBODY


cdef inline void take_duties(Pairing *pairing, int x, int y) noexcept nogil:
    cdef uint64_t lines = pairing.lines_on[x] & pairing.lines_on[y] & pairing.loose
    pairing.loose ^= lines
    pairing.duties[x] = pairing.duties[y] = pairing.duties[x] | lines


cdef inline void pair_within(Pairing *pairing, uint64_t gap, bint moves) noexcept nogil:
    """A pair is packed with its gain, so that to find the best takes no branch."""
    cdef int cells[MAX_K + 1]
    cdef int losses[MAX_K + 1]
    cdef int i, j, x, y, gain, count = 0, best = INT32_MIN
    cdef uint64_t lines
    while gap:
        cells[count] = lowest_index(gap)
        gap &= gap - 1
        count += 1
    cells[count] = NEXT_MOVE
    for i in range(count + moves):
        y = cells[i]
        losses[i] = urgency(pairing, pairing.duties[y])
        for j in range(i):
            x = cells[j]
            lines = pairing.loose | pairing.duties[x] | pairing.duties[y]
            gain = urgency(pairing, lines & pairing.lines_on[x] & pairing.lines_on[y])
            gain -= losses[i] + losses[j] * (pairing.mates[x] != y)
            best = max(best, gain * 0x10000 + (x << 8) + y)
    x, y = best >> 8 & 0xFF, best & 0xFF
    part(pairing, x)
    part(pairing, y)
    pairing.mates[x], pairing.mates[y] = y, x
    take_duties(pairing, x, y)


cdef inline bint stops_all(
    Pairing *pairing, const Gap *gaps, int count, bint moves
) noexcept nogil:
    cdef uint64_t rest, cells = 0
    cdef int i, least, patience = PATIENCE * count
    if count > MAX_PAIRED_LINES:
        return False
    memset(pairing, 0, <char *>pairing.urgencies - <char *>pairing)
    for i in range(count):
        pairing.loose |= 1ULL << i
        pairing.urgencies[i], rest = 1, gaps[i].cells
        cells |= rest
        while rest:
            pairing.lines_on[lowest_index(rest)] |= 1ULL << i
            rest &= rest - 1
    pairing.lines_on[NEXT_MOVE] = pairing.loose if moves else 0
    while cells:
        take_duties(pairing, lowest_index(cells), pairing.mates[lowest_index(cells)])
        cells &= cells - 1
    while pairing.loose:
        rest, least = pairing.loose, INT32_MAX
        while rest:
            i = lowest_index(rest)
            least = min(least, pairing.urgencies[i] << 6 | i)
            patience -= 1
            rest &= rest - 1
        if patience < 0:
            return False
        pairing.urgencies[least & 63] += 1
        pair_within(pairing, gaps[least & 63].cells, moves)
    return True
