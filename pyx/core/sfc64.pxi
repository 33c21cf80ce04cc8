# One SFC64 generator, which is far quicker to seed than a Mersenne Twister.


cdef enum:
    WARM_UP = 18


cdef struct Dice:
    uint64_t a
    uint64_t b
    uint64_t c
    uint64_t counter


cdef inline uint64_t draw(Dice *dice) noexcept nogil:
    cdef uint64_t bits = dice.a + dice.b + dice.counter
    dice.a, dice.b = dice.b ^ dice.b >> 11, 9 * dice.c
    dice.c = (dice.c << 24 | dice.c >> 40) + bits
    dice.counter += 1
    return bits


cdef inline Dice dice_for(uint64_t key, uint64_t block) noexcept nogil:
    cdef Dice dice = Dice(key, block, 0, 1)
    for _ in range(WARM_UP):
        draw(&dice)
    return dice


cdef inline int roll(Dice *dice, uint32_t bound) noexcept nogil:
    cdef uint64_t product = (draw(dice) >> 32) * bound
    # The first test nearly always spares the division.
    while unlikely(<uint32_t>product < bound) and <uint32_t>product < -bound % bound:
        product = (draw(dice) >> 32) * bound
    return product >> 32
