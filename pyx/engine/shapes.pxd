# The shape of a mark along one ray, and the rating of four. A cell's four shapes are
# the nibbles of one number.

from core.bits cimport popcount, unlikely
from libc.stdint cimport UINT64_MAX, int16_t, uint8_t, uint32_t, uint64_t


cdef enum:
    DEAD = 0
    BLANK = 1
    ONE = 2
    TWO = 4
    THREE = 7
    FOUR = 10
    FIVE = 12
    SHAPES = 13
    CACHED_K = 6  # For a larger k, the cache would be too large to help.
    CENTRE = 16


cdef enum:
    WINS
    FORKS
    THREATENS
    PRESSES
    PREPARES
    MATTERS
    KINDS


cdef struct Rating:
    int16_t to_move
    int16_t waiting
    int16_t to_take
    int16_t to_spoil


cdef struct Ratings:
    Rating worth[1 << 16]
    uint8_t kinds[1 << 16]  # A bit for each.
    # The shapes met so far, each plus one. Threads that race write the same byte, and
    # the parts that are never touched take no memory.
    uint8_t shapes[2 << 2 * (2 * CACHED_K - 1)]


cdef inline int shape(uint64_t marks, uint64_t room, int at, int k) noexcept nogil:
    cdef uint64_t window, gap, last = 0
    cdef int first, size, lack = k, ways = 0
    for first in range(max(at - k + 1, 0), min(at, 64 - k) + 1):
        window = UINT64_MAX >> 64 - k << first
        if not window & ~room:
            gap = window & ~(marks | 1ULL << at)
            size = popcount(gap)
            if size < lack:
                lack, ways, last = size, 0, gap
            elif size == lack:
                ways += popcount(gap ^ last) == 2
                last = gap
    if lack == k:
        return DEAD
    if lack > 4 or lack == k - 1 > 2:
        return BLANK
    if lack < 2:
        return FOUR + min(ways, 1) if lack else FIVE
    if lack < 4:
        return (THREE if lack == 2 else TWO) + min(ways, 2)
    return ONE + min(ways, 1)


cdef inline uint64_t centred(uint64_t marks, uint64_t room, int at) noexcept nogil:
    """Both words, as the halves of one, with this place at bit CENTRE of each."""
    cdef int up = max(CENTRE - at, 0), down = max(at - CENTRE, 0)
    return room << up >> down << 32 | <uint32_t>(marks << up >> down)


cdef inline int cached_shape(
    Ratings *ratings, uint64_t both, int offset, int k
) noexcept nogil:
    """The shape this far from the centre."""
    cdef int width = 2 * k - 1
    cdef uint64_t reach = (1ULL << width) - 1
    cdef uint64_t near = both >> CENTRE + offset - (k - 1) & (reach << 32 | reach)
    cdef uint32_t index = 1U << 2 * width | <uint32_t>(near >> 32 - width | near)
    cdef int known = ratings.shapes[index]
    if unlikely(not known):
        known = ratings.shapes[index] = 1 + shape(near & reach, near >> 32, k - 1, k)
    return known - 1


cdef inline int worth(const int *weights, const int *shapes) noexcept nogil:
    cdef int i, alone = 0, pairs = 0, factors = 0
    for i in range(4):
        alone += weights[shapes[i]]
        pairs += factors * weights[SHAPES + shapes[i]]
        factors += weights[SHAPES + shapes[i]]
    return alone + pairs // 16


cdef inline int rate_all(Ratings *ratings, tuple all_weights) except -1:
    cdef int weights[4][2 * SHAPES]
    cdef int shapes[4]
    cdef int use, code, i, best, second
    for use, (alone, factors) in enumerate(all_weights):
        for i in range(SHAPES):
            weights[use][i], weights[use][SHAPES + i] = alone[i], factors[i]
    for code in range(1 << 16):
        best = second = 0
        for i in range(4):
            shapes[i] = code >> 4 * i & 15
            second = max(second, min(best, shapes[i]))
            best = max(best, shapes[i])
        if best < SHAPES:
            ratings.worth[code] = Rating(
                worth(weights[0], shapes),
                worth(weights[1], shapes),
                worth(weights[2], shapes),
                worth(weights[3], shapes),
            )
            ratings.kinds[code] = (
                (best == FIVE) << WINS
                | (best > FOUR or second >= FOUR) << FORKS
                | (best >= FOUR) << THREATENS
                | (best >= FOUR and second >= THREE) << PRESSES
                | (best >= THREE) << PREPARES
                | (best > BLANK) << MATTERS
            )
    return 0
