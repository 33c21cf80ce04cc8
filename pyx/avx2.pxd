from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "avx2.h" nogil:
    bint avx2_enabled
    bint avx2_available()
    void avx2_prepare()
    void avx2_twist(uint32_t *state)
    void avx2_temper(const uint32_t *state, uint32_t *words)
    int avx2_sift(const uint32_t *state, int count, uint32_t *numbers)
    void avx2_play(
        const uint32_t *numbers,
        int count,
        const uint8_t *lines_through,
        uint64_t *outlasted,
    )
