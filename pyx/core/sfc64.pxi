cdef extern from "core/sfc64.h" nogil:
    ctypedef struct Dice:
        pass

    Dice dice_for(uint64_t key, uint64_t block)
    int roll(Dice *dice, uint32_t bound)
