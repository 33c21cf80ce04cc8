# What a mark would make along one ray, and what kind of cell four such shapes make. A
# cell's four shapes are the nibbles of one number.


cdef enum:
    DEAD = 0
    BLANK = 1
    ONE = 2
    TWO = 4
    THREE = 7
    FOUR = 10
    FIVE = 12
    SHAPES = 13
    GOMOKU = 5
    CACHED_K = 6  # For a larger k, the cache would be too large to help.
    CENTRE = 16


cdef enum:
    WINS
    FORKS
    THREATENS
    PRESSES
    PREPARES
    PROMISES
    MATTERS


cdef struct Sight:
    uint32_t of[2]  # For each side: a set bit, its pattern, and then its shape.


cdef struct Tables:
    uint8_t kinds[1 << 16]  # A bit for each.
    # The rays met so far. Threads that race write the same words, and the parts that
    # are never touched take no memory.
    Sight sights[9 << 4 * (CACHED_K - 1) - 3]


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


cdef inline int arm(
    uint64_t room, uint64_t other_room, int at, int step
) noexcept nogil:
    cdef int i, digit, number = 0
    for i in range(1, <int>GOMOKU):
        digit = 2 * (room >> at + i * step & 1) + (other_room >> at + i * step & 1)
        if not digit:
            break
        number = 3 * number + digit
    return number


cdef inline Sight sight(
    uint64_t first_room, uint64_t second_room, int at, int k
) noexcept nogil:
    """For Gomoku, `at` must be k - 1 or more places from the ends of the words."""
    cdef uint64_t[2] rooms = [first_room, second_room]
    cdef int side, up, down, pattern
    cdef int shapes[2]
    cdef Sight seen
    for side in range(2):
        shapes[side] = shape(rooms[side] & ~rooms[1 - side], rooms[side], at, k)
    for side in range(2):
        if max(shapes[0], shapes[1]) <= BLANK:
            pattern = 0
        elif k == GOMOKU:
            up = arm(rooms[side], rooms[1 - side], at, 1)
            down = arm(rooms[side], rooms[1 - side], at, -1)
            up, down = max(up, down), min(up, down)
            pattern = 2 * SHAPES * SHAPES + up * (up + 1) // 2 + down
        else:
            pattern = SHAPES * (SHAPES * (k > GOMOKU) + shapes[side]) + shapes[1 - side]
        seen.of[side] = 1 << 20 | pattern << 4 | shapes[side]
    return seen


cdef inline uint64_t centred(uint64_t first, uint64_t second, int at) noexcept nogil:
    """Both words, as the halves of one, with this place at bit CENTRE of each."""
    cdef int up = max(CENTRE - at, 0), down = max(at - CENTRE, 0)
    return second << up >> down << 32 | <uint32_t>(first << up >> down)


cdef inline Sight cached_sight(
    Tables *tables, uint64_t rooms, int offset, int k
) noexcept nogil:
    """From the open cell this far from the centre, whose own bits the index omits."""
    cdef int width = 2 * k - 2
    cdef uint64_t side = ((1ULL << k - 1) - 1) * (1ULL << 32 | 1)
    cdef uint64_t near = rooms >> CENTRE + offset - (k - 1)
    cdef uint64_t both = near & side | near >> 1 & side << k - 1
    cdef uint32_t index = (1U << 2 * width - 3) + <uint32_t>(both >> 32 - width | both)
    cdef Sight seen = tables.sights[index]
    if RARELY(not seen.of[0] & seen.of[1]):
        seen = tables.sights[index] = sight(near, near >> 32, k - 1, k)
    return seen


cdef inline void fill_kinds(Tables *tables) noexcept nogil:
    cdef int code, i, best, second
    for code in range(1 << 16):
        best = second = 0
        for i in range(4):
            second = max(second, min(best, code >> 4 * i & 15))
            best = max(best, code >> 4 * i & 15)
        tables.kinds[code] = (
            (best == FIVE) << WINS
            | (best > FOUR or second >= FOUR) << FORKS
            | (best >= FOUR) << THREATENS
            | (best >= FOUR and second >= THREE) << PRESSES
            | (best >= THREE) << PREPARES
            | (best >= THREE - 1) << PROMISES
            | (best > BLANK) << MATTERS
        )
