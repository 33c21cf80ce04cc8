# The MT19937 behind `random.randrange`, which other threads may be drawing from.
#
# Its state is copied directly. On free-threaded 3.13, getstate() and setstate() let go
# of a critical section that their caller holds, so another thread could draw between.


cdef extern from * nogil:
    """
    typedef struct { PyObject_HEAD int index; uint32_t state[624]; } RandomObject;
    """
    ctypedef struct RandomObject:
        int index
        uint32_t state[WORDS]


cdef inline void read_state(generator, Twister *twister) noexcept:
    memcpy(twister.state, (<RandomObject *>generator).state, 4 * WORDS)
    twister.used = (<RandomObject *>generator).index


cdef inline void write_state(generator, const Twister *twister) noexcept:
    memcpy((<RandomObject *>generator).state, twister.state, 4 * WORDS)
    (<RandomObject *>generator).index = twister.used


cdef inline bint has_state(generator, const Twister *twister) noexcept:
    cdef const RandomObject *now = <RandomObject *>generator
    return now.index == twister.used and not memcmp(now.state, twister.state, 4 * WORDS)


cdef inline bint is_laid_out_as_expected(sample) except -1:
    """Whether this Python keeps a generator's state as 3.10 to 3.15 do."""
    cdef Twister twister
    cdef int i
    if type(sample).__basicsize__ < sizeof(RandomObject):
        return False
    read_state(sample, &twister)
    words = [twister.state[i] for i in range(WORDS)]
    return sample.getstate() == (*words, twister.used)
