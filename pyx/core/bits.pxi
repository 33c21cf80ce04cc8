# Bit helpers that need no instruction that a CPU may lack.


cdef extern from "core/compilers.h" nogil:
    int lowest_index(uint64_t bits)
    void prefetch(const void *address)
    bint RARELY(bint condition)


cdef inline int popcount(uint64_t bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return bits * 0x0101010101010101ULL >> 56
