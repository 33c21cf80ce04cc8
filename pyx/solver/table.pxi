# The solver's transposition table: a map from a position to what is proved of it. It
# starts small and doubles, and never drops single entries, so it acts as a dict does.


cdef enum:
    FIRST_SLOTS = 1 << 8
    MOST_SLOTS = 1 << 23  # 160 MB, and half as much again while it is being filled.


cdef packed struct Key:
    uint64_t mine  # Never 0, except in a free slot.
    uint64_t theirs


cdef struct Known:
    int8_t fails_within
    int8_t wins_within
    int8_t move


cdef packed struct Entry:
    Key key
    Known known


cdef struct Table:
    Entry *entries
    size_t slots
    size_t count


cdef inline Entry *find(Table *table, Key key) noexcept nogil:
    """The key's entry, or the free slot where it belongs."""
    cdef uint64_t mixed = key.mine * 0x9E3779B97F4A7C15ULL
    cdef size_t slot = (mixed ^ mixed >> 32 ^ key.theirs) * 0xD6E8FEB86659FD93ULL >> 40
    cdef Entry *entry
    while True:
        entry = &table.entries[slot & table.slots - 1]
        if not entry.key.mine:
            return entry
        if entry.key.mine == key.mine and entry.key.theirs == key.theirs:
            return entry
        slot += 1


cdef inline Known look_up(Table *table, Key key) noexcept nogil:
    cdef Entry *entry = find(table, key)
    return entry.known if entry.key.mine else Known(0, 127, 0)


cdef inline int resize(Table *table, size_t slots) except -1 nogil:
    cdef Table old = table[0]
    cdef Entry *entries = <Entry *>calloc(slots, sizeof(Entry))
    cdef size_t i
    if not entries:
        with gil:
            raise MemoryError
    table.entries, table.slots = entries, slots
    for i in range(old.slots):
        if old.entries[i].key.mine:
            find(table, old.entries[i].key)[0] = old.entries[i]
    free(old.entries)
    return 0


cdef inline int empty(Table *table) except -1 nogil:
    """Make it as new."""
    if table.count or not table.slots:
        table.slots = table.count = 0
        resize(table, FIRST_SLOTS)
    return 0


cdef inline int store(Table *table, Key key, Known known) except -1 nogil:
    cdef Entry *entry
    if table.count >= table.slots // 4 * 3:
        if table.slots < <size_t>MOST_SLOTS:
            resize(table, 2 * table.slots)
        else:
            memset(table.entries, 0, table.slots * sizeof(Entry))
            table.count = 0
    entry = find(table, key)
    table.count += not entry.key.mine
    entry.key, entry.known = key, known
    return 0
