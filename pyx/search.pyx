"""The solver's search. Mirror: _pure/search.py, which explains the method."""

from bits cimport lowest_index, popcount
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset
from table cimport FIRST_SLOTS, Entry, Table, find, resize, store

from time import monotonic


cdef enum:
    MAX_LINES = 168  # Of 8x8 with k = 3.
    LONGEST_LINE = 21  # Of 3x21.
    HALF = 1 << LONGEST_LINE - 1  # The weight of a gap of one cell.
    NODES_BETWEEN_POLLS = 512
    NO_MOVE = -1


cdef struct Gap:
    uint64_t cells  # What a line still needs.
    int64_t weight  # Doubles with each cell fewer.


cdef struct Side:
    uint64_t marks
    uint64_t wins  # The cells that finish a line.
    uint64_t reach  # Every cell of a line that is still possible.
    int count
    uint64_t lines[MAX_LINES]
    Gap gaps[MAX_LINES]


cdef struct Search:
    Table table
    # For each depth, the side to move and then the other: too large for the stack.
    Side sides[2 * (64 + 1)]
    uint8_t images[8][64]
    int64_t nodes
    int64_t max_nodes
    double deadline


cdef inline void add_line(Side *side, uint64_t line, int64_t weight) noexcept nogil:
    cdef uint64_t cells = line & ~side.marks
    side.lines[side.count] = line
    side.gaps[side.count] = Gap(cells, weight)
    side.count += 1
    side.reach |= line
    side.wins |= cells if weight == HALF else 0


cdef inline void play(
    uint64_t move, const Side *mover, const Side *other, Side *moved, Side *blocked
) noexcept nogil:
    cdef uint64_t line
    cdef int i
    moved.marks, blocked.marks = mover.marks | move, other.marks
    moved.wins = moved.reach = blocked.wins = blocked.reach = 0
    moved.count = blocked.count = 0
    for i in range(mover.count):
        line = mover.lines[i]
        add_line(moved, line, mover.gaps[i].weight << (line & move != 0))
    for i in range(other.count):
        if not other.lines[i] & move:
            add_line(blocked, other.lines[i], other.gaps[i].weight)


cdef uint64_t cheapest_pair(const Gap *gaps, int count, uint64_t cells) noexcept nogil:
    """A gap with one of the pair doubles. One with both, counted twice, goes."""
    cdef uint64_t bits[LONGEST_LINE]
    cdef uint64_t both, pair = 0, rest = cells
    cdef Gap crossing[MAX_LINES]
    cdef int64_t alone[LONGEST_LINE]
    cdef int64_t cost, least = 0
    cdef int i, x, y, size = 0, crossings = 0
    for i in range(count):
        crossing[crossings] = gaps[i]
        crossings += gaps[i].cells & cells != 0
    while rest:
        bits[size] = rest & (0 - rest)
        rest &= rest - 1
        alone[size] = 0
        for i in range(crossings):
            alone[size] += crossing[i].weight if crossing[i].cells & bits[size] else 0
        size += 1
    for x in range(size):
        for y in range(x + 1, size):
            both = bits[x] | bits[y]
            cost = alone[x] + alone[y]
            for i in range(crossings):
                cost -= 3 * crossing[i].weight * (crossing[i].cells & both == both)
            if not pair or cost < least:
                pair, least = both, cost
    return pair


cdef bint can_be_held(const Side *attacker) noexcept nogil:
    cdef Gap gaps[MAX_LINES]
    cdef Gap gap, heaviest
    cdef uint64_t pair = 0
    cdef int64_t potential
    cdef int i, kept, count = attacker.count
    memcpy(gaps, attacker.gaps, count * sizeof(Gap))
    while True:
        potential = kept = 0
        heaviest = Gap(0, 0)
        for i in range(count):
            gap = gaps[i]
            if not pair or gap.cells & pair != pair:
                gap.weight <<= gap.cells & pair != 0
                gap.cells &= ~pair
                gaps[kept] = gap
                kept += 1
                potential += gap.weight
                if gap.weight > heaviest.weight:
                    heaviest = gap
        count = kept
        if potential < HALF:
            return True
        if heaviest.weight == HALF:
            return False
        pair = cheapest_pair(gaps, count, heaviest.cells)


cdef inline void rate_cells(
    const Side *side, int64_t factor, int64_t *scores, uint64_t *shared
) noexcept nogil:
    cdef uint64_t cells
    cdef int i, cell
    for i in range(side.count):
        cells = side.gaps[i].cells
        while cells:
            cell = lowest_index(cells)
            cells &= cells - 1
            scores[cell] += factor * side.gaps[i].weight
            shared[cell] &= side.gaps[i].cells


cdef inline int best_of(uint64_t cells, const int64_t *scores) noexcept nogil:
    cdef int best = lowest_index(cells)
    while cells:
        if scores[lowest_index(cells)] > scores[best]:
            best = lowest_index(cells)
        cells &= cells - 1
    return best


cdef int try_moves(
    Search *search, Side *me, uint64_t untried, bint attacking, unsigned symmetries
) except -2 nogil:
    cdef int64_t scores[64]
    cdef uint64_t shared[64]
    cdef uint64_t tried = 0
    cdef unsigned kept
    cdef int move, i
    memset(scores, 0, sizeof(scores))
    memset(shared, 0xFF, sizeof(shared))
    if untried & untried - 1:
        rate_cells(me, 1, scores, shared)
        rate_cells(me + 1, 1 if attacking else 2, scores, shared)
    while untried:
        move = best_of(untried, scores)
        untried ^= 1ULL << move
        if shared[move] & tried:
            continue
        tried |= 1ULL << move
        kept = 0
        for i in range(8 if symmetries else 0):
            if symmetries >> i & 1:
                tried |= 1ULL << search.images[i][move]
                kept |= (search.images[i][move] == move) << i
        play(1ULL << move, me, me + 1, moved=me + 3, blocked=me + 2)
        if good_move(search, me + 2, not attacking, kept) == NO_MOVE:
            return move
    return NO_MOVE


cdef int poll(Search *search) except -1 with gil:
    PyErr_CheckSignals()
    if search.nodes > search.max_nodes or monotonic() > search.deadline:
        raise TimeoutError
    return 0


cdef int good_move(
    Search *search, Side *me, bint attacking, unsigned symmetries
) except -2 nogil:
    cdef Side *you = me + 1
    cdef uint64_t live = (me.reach | you.reach) & ~(me.marks | you.marks)
    cdef uint64_t mine = me.marks & me.reach | live
    cdef uint64_t theirs = you.marks & you.reach | live
    cdef Entry *known
    cdef int move
    search.nodes += 1
    if search.nodes > search.max_nodes or search.nodes % NODES_BETWEEN_POLLS == 0:
        poll(search)
    if me.wins:
        return lowest_index(me.wins)
    if you.wins & you.wins - 1:
        return NO_MOVE
    if not attacking:
        return try_moves(search, me, you.wins or live, False, symmetries)
    if not me.count:
        return NO_MOVE

    known = find(&search.table, mine, theirs)
    if known.mine:
        return known.move
    if can_be_held(me):
        move = NO_MOVE
    else:
        move = try_moves(search, me, you.wins or live, True, symmetries)
    store(&search.table, mine, theirs, move)
    return move


cdef int set_up(Side *side, uint64_t marks, list lines) except -1:
    cdef uint64_t line
    side.marks, side.wins, side.reach, side.count = marks, 0, 0, 0
    for line in lines:
        add_line(side, line, 1LL << LONGEST_LINE - popcount(line & ~marks))
    return 0


def find_move(
    uint64_t mine,
    uint64_t theirs,
    list my_lines,
    list their_lines,
    list symmetries,
    bint attacking,
    int64_t max_nodes,
    double deadline,
):
    cdef unsigned all_symmetries = (1U << len(symmetries)) - 1
    cdef int i, cell, move
    cdef Search *search = <Search *>malloc(sizeof(Search))
    if not search:
        raise MemoryError
    search.table = Table(NULL, 0, 0)
    search.nodes, search.max_nodes, search.deadline = 0, max_nodes, deadline
    try:
        set_up(&search.sides[0], mine, my_lines)
        set_up(&search.sides[1], theirs, their_lines)
        for i, images in enumerate(symmetries):
            for cell, image in enumerate(images):
                search.images[i][cell] = image
        with nogil:
            resize(&search.table, FIRST_SLOTS)
            move = good_move(search, search.sides, attacking, all_symmetries)
    finally:
        free(search.table.entries)
        free(search)
    return None if move == NO_MOVE else move
