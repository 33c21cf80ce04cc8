# What the searches have learnt of positions. The mirror explains it.


cdef enum:
    WIN = 30_000
    SURE = 29_000
    MOVE = 16
    AT_LEAST = 1
    AT_MOST = 2
    BUCKET = 4  # They fill one line of the CPU's cache.
    AGEING = 2 * MOVE


cdef struct Entry:
    uint64_t hash
    int16_t score
    uint8_t bounds
    uint8_t age
    int16_t depth
    int16_t move


cdef struct Table:
    Entry *entries
    size_t buckets
    uint8_t age


cdef inline int sooner(int score, int moves) noexcept nogil:
    return score + moves * ((score > SURE) - (score < -SURE))


cdef inline bint is_proved(int score, int bounds) noexcept nogil:
    return abs(score) > SURE and bounds & (AT_LEAST if score > 0 else AT_MOST)


cdef inline int worth(const Table *table, const Entry *entry) noexcept nogil:
    return entry.depth - AGEING * <uint8_t>(table.age - entry.age)


cdef inline Entry *bucket_for(Table *table, uint64_t hash) noexcept nogil:
    return &table.entries[BUCKET * ((hash >> 32) * table.buckets >> 32)]


cdef inline Entry *find(Table *table, uint64_t hash) noexcept nogil:
    cdef Entry *bucket = bucket_for(table, hash)
    cdef int i
    for i in range(BUCKET):
        if bucket[i].hash == hash:
            return &bucket[i]
    return NULL


cdef inline void keep(
    Table *table, uint64_t hash, int score, int bounds, int depth, int move
) noexcept nogil:
    cdef Entry *bucket = bucket_for(table, hash)
    cdef Entry *old = find(table, hash)
    cdef int i
    if not old:
        old = bucket
        for i in range(1, <int>BUCKET):
            old = &bucket[i] if worth(table, &bucket[i]) < worth(table, old) else old
    elif is_proved(old.score, old.bounds):
        if abs(score) * is_proved(score, bounds) < abs(old.score):
            return
    old[0] = Entry(hash, score, bounds, table.age, depth, move)
