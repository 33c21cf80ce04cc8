# A private, seeded stream of bounded draws.

from core.bits cimport unlikely
from libc.stdint cimport uint32_t, uint64_t
from simd cimport WORDS, Twister, simd


cdef struct Stream:
    Twister twister
    uint32_t words[WORDS]


cdef inline void seed(Twister *twister, uint64_t key, uint64_t block) noexcept nogil:
    """As random.Random(1 << 128 | block << 64 | key)."""
    cdef uint32_t *state = twister.state
    cdef uint32_t parts[5]
    cdef uint32_t i, part = 0, initial = 19650218, word = 19650218
    parts[0], parts[1] = <uint32_t>key, key >> 32
    parts[2], parts[3], parts[4] = <uint32_t>block, block >> 32, 1
    # The reference code's first two passes, made one so that they overlap.
    for i in range(1, <uint32_t>WORDS):
        initial = 1812433253U * (initial ^ initial >> 30) + i
        word = (initial ^ (word ^ word >> 30) * 1664525U) + (parts[part] + part)
        state[i] = word
        part = 0 if part == 4 else part + 1
    word = state[1] = (state[1] ^ (word ^ word >> 30) * 1664525U) + parts[part] + part
    for i in range(2, <uint32_t>WORDS):
        word = state[i] = (state[i] ^ (word ^ word >> 30) * 1566083941U) - i
    state[1] = (state[1] ^ (word ^ word >> 30) * 1566083941U) - 1
    state[0] = 0x80000000U
    twister.used = WORDS


cdef inline uint64_t below(
    Stream *stream, const uint32_t **cursor, uint64_t bound
) noexcept nogil:
    """Lemire's unbiased draw, for a bound below 2**32.

    The cursor starts at the end of the words. As the caller's local variable, it
    can stay in a register.
    """
    cdef uint64_t product
    while True:
        if unlikely(cursor[0] == stream.words + WORDS):
            simd.refill(&stream.twister, stream.words)
            cursor[0] = stream.words
        product = cursor[0][0] * bound
        cursor[0] += 1
        # The first test nearly always spares the division.
        if not unlikely(<uint32_t>product < <uint32_t>bound):
            return product >> 32
        if <uint32_t>product >= (1ULL << 32) % bound:
            return product >> 32
