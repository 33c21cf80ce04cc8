# MT19937, word for word as in Python's `random`, but generated in bulk.

from avx2 cimport avx2_enabled, avx2_twist
from libc.stdint cimport uint32_t


cdef enum:
    WORDS = 624
    FAR = 397


cdef struct Twister:
    uint32_t state[WORDS + 8]  # avx2_twist uses the spare eight.
    int used


cdef inline uint32_t twisted(
    uint32_t word, uint32_t following, uint32_t far
) noexcept nogil:
    cdef uint32_t joined = (word & 0x80000000U) | (following & 0x7FFFFFFFU)
    return far ^ (joined >> 1) ^ ((0U - (joined & 1U)) & 0x9908B0DFU)


cdef inline void twist(Twister *twister) noexcept nogil:
    cdef uint32_t *state = twister.state
    cdef Py_ssize_t i
    twister.used = 0
    if avx2_enabled:
        avx2_twist(state)
        return
    for i in range(WORDS - FAR):
        state[i] = twisted(state[i], state[i + 1], state[i + FAR])
    for i in range(WORDS - FAR, WORDS - 1):
        state[i] = twisted(state[i], state[i + 1], state[i + FAR - WORDS])
    state[WORDS - 1] = twisted(state[WORDS - 1], state[0], state[FAR - 1])


cdef inline uint32_t tempered(uint32_t word) noexcept nogil:
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680U
    word ^= (word << 15) & 0xEFC60000U
    return word ^ (word >> 18)
