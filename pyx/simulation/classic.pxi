# Random games from the empty 3x3, by the vector kernel of play_games.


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


cdef void play_classic(
    uint64_t key, uint64_t block, Py_ssize_t games, uint64_t *wins
) noexcept nogil:
    cdef Twister twister
    cdef uint64_t outlasted[10]
    cdef int move
    memset(outlasted, 0, sizeof(outlasted))
    seed(&twister, key, block)
    simd.play_random(&twister, games, outlasted)
    for move in range(1, 10):
        wins[move] += outlasted[move - 1] - outlasted[move]
