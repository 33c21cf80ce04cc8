# The solver's transposition table: a map from a position to what is proved of it. It
# starts small and doubles. Until it is full it drops nothing, and acts as a dict does.


cdef enum:
    FIRST_SLOTS = 1 << 7
    CLAIMS = 1 << 15


cdef packed struct Key:
    uint64_t mine  # Never 0, except in a free slot.
    uint64_t theirs


cdef struct Known:
    int8_t fails_within
    int8_t wins_within
    int8_t move
    int8_t effort


cdef packed struct Entry:
    Key key
    Known known


cdef struct Table:
    Entry *entries
    size_t slots
    size_t count
    uint64_t memory
    pythread.PyThread_type_lock lock  # Only a shared table has this, or the next.
    # The moves that threads are at work on, by hash. They change no more than the
    # order of other threads' moves, so they need no lock.
    uint8_t *claims


cdef inline uint64_t hash_of(Key key) noexcept nogil:
    cdef uint64_t mixed = key.mine * 0x9E3779B97F4A7C15ULL
    return (mixed ^ mixed >> 32 ^ key.theirs) * 0xD6E8FEB86659FD93ULL >> 40


cdef inline Entry *find(Table *table, Key key) noexcept nogil:
    """The key's entry, or the free slot where it belongs."""
    cdef size_t slot = hash_of(key)
    cdef Entry *entry
    while True:
        entry = &table.entries[slot & table.slots - 1]
        if not entry.key.mine:
            return entry
        if entry.key.mine == key.mine and entry.key.theirs == key.theirs:
            return entry
        slot += 1


cdef inline void lock(Table *table) noexcept nogil:
    """It is held so briefly that to spin costs less than to sleep."""
    while table.lock and not pythread.PyThread_acquire_lock(table.lock, False):
        pass


cdef inline void unlock(Table *table) noexcept nogil:
    if table.lock:
        pythread.PyThread_release_lock(table.lock)


cdef inline Known look_up(Table *table, Key key) noexcept nogil:
    lock(table)
    cdef Entry *entry = find(table, key)
    cdef Known known = entry.known if entry.key.mine else Known(0, 127, 0, 0)
    unlock(table)
    return known


cdef inline int rebuild(Table *table, size_t slots, int least_effort) except -1 nogil:
    cdef Table old = table[0]
    cdef Entry *entries = <Entry *>calloc(slots, sizeof(Entry))
    cdef size_t i
    if not entries:
        with gil:
            raise MemoryError
    table.entries, table.slots, table.count = entries, slots, 0
    for i in range(old.slots):
        if old.entries[i].key.mine and old.entries[i].known.effort >= least_effort:
            find(table, old.entries[i].key)[0] = old.entries[i]
            table.count += 1
    free(old.entries)
    return 0


cdef inline int empty(Table *table) except -1 nogil:
    """Make it as new."""
    if table.count or not table.slots:
        table.slots = 0
        rebuild(table, FIRST_SLOTS, 0)
    return 0


cdef int make_room(Table *table) except -1 nogil:
    """Doubled, it needs room to be copied, and malloc may keep half as much again."""
    cdef size_t counts[64]
    cdef size_t i, effort = 0, dropped = 0
    if 5 * table.slots * sizeof(Entry) <= table.memory:
        return rebuild(table, 2 * table.slots, 0)
    memset(counts, 0, sizeof(counts))
    for i in range(table.slots):
        counts[table.entries[i].known.effort] += table.entries[i].key.mine != 0
    while dropped <= table.count // 2:
        dropped += counts[effort]
        effort += 1
    return rebuild(table, table.slots, effort)


cdef inline int store(Table *table, Key key, Known known) except -1 nogil:
    cdef Entry *entry
    lock(table)
    try:
        if table.count >= table.slots // 4 * 3:
            make_room(table)
        entry = find(table, key)
        table.count += not entry.key.mine
        entry.key, entry.known = key, known
    finally:
        unlock(table)
    return 0
