# A grid that knows the shapes and patterns of every open cell, as marks come and go.


cdef enum:
    MAX_TRIED = 256  # Moves on the grid at once.
    NO_CELL = -1
    BLOCK = 8  # Cells whose kinds are tested at once.
    CELL_BITS = 12
    LUCK_BITS = 16 + CELL_BITS


cdef struct RayBits:
    uint64_t extent
    uint64_t marks[2]


cdef struct Cell:
    uint8_t rays[4]
    uint8_t places[4]
    int luck


cdef struct Frame:  # What is quicker to copy at each move than to undo.
    uint64_t hash
    int move
    bint is_summed  # Whether the network has its totals.
    Change *changes_end
    uint16_t present  # The kinds that any cell has.
    uint16_t kinds[MAX_CELLS]  # A byte of bits for each side.


cdef struct Grid:
    Tables *tables
    Budget budget
    jmp_buf escape  # Where a search ends when that is spent.
    Frame *now
    int k
    int size
    int blocks
    int mover
    int open_count
    int steps[4]
    View views[MAX_CELLS]
    Cell cells[MAX_CELLS]
    RayBits rays[4][128]
    Change changes[4 * MAX_CELLS + MAX_TRIED * 4 * 64 + 1]
    Frame frames[MAX_TRIED + 1]
    Totals totals[MAX_TRIED + 1]  # The network's, for each frame.


cdef inline uint64_t mix(uint64_t number) noexcept nogil:
    number *= 0x9E3779B97F4A7C15ULL
    number = (number ^ number >> 32) * 0xD6E8FEB86659FD93ULL
    return number ^ number >> 32


cdef inline Change *assign(
    Grid *grid, Change *change, int cell, int d, Sight seen
) noexcept nogil:
    """Return the next change, which is this one again if nothing was new.

    It does not branch on that, which a CPU could not predict.
    """
    cdef View *view = &grid.views[cell]
    cdef const uint8_t *kinds = grid.tables.kinds
    cdef int side, old, new, is_new = 0, both = 0
    change.before, change.cell, change.direction = view[0], cell, d
    for side in range(2):
        old, change.after[side] = view.shapes[side], <uint16_t>(seen.of[side] >> 4)
        new = old & ~(15 << 4 * d) | (seen.of[side] & 15) << 4 * d
        is_new |= (old ^ new) | (view.patterns[side][d] ^ change.after[side])
        view.shapes[side], view.patterns[side][d] = new, change.after[side]
        both |= kinds[new] << 8 * side
    grid.now.kinds[cell] = both
    return change + (is_new != 0)


cdef inline RayBits *ray_of(Grid *grid, int cell, int direction) noexcept nogil:
    return &grid.rays[direction][grid.cells[cell].rays[direction]]


cdef inline void toggle(Grid *grid, int side, int cell) noexcept nogil:
    cdef int d
    for d in range(4):
        ray_of(grid, cell, d).marks[side] ^= 1ULL << grid.cells[cell].places[d]


cdef inline uint64_t hash_of(int side, int cell) noexcept nogil:
    return mix(2 * cell + side + 1)


cdef inline void reshape(Grid *grid, int cell, int d, int reach) noexcept nogil:
    """Look again from the open cells up to this far from a cell, along one ray."""
    cdef Change *change = grid.now.changes_end
    cdef const RayBits *ray = ray_of(grid, cell, d)
    cdef uint64_t first_room = ray.extent & ~ray.marks[1]
    cdef uint64_t second_room = ray.extent & ~ray.marks[0]
    cdef int place, at = grid.cells[cell].places[d], k = grid.k, step = grid.steps[d]
    cdef uint64_t rooms = centred(first_room, second_room, at)
    cdef uint64_t places = first_room & second_room & UINT64_MAX << max(at - reach, 0)
    cdef Sight seen
    places &= UINT64_MAX >> max(63 - at - reach, 0)
    while places:
        place = lowest_index(places)
        places &= places - 1
        if k == GOMOKU:  # It gets a copy with fixed shifts.
            seen = cached_sight(grid.tables, rooms, place - at, GOMOKU)
        elif k <= CACHED_K:
            seen = cached_sight(grid.tables, rooms, place - at, k)
        else:
            seen = sight(first_room, second_room, place, k)
        change = assign(grid, change, cell + (place - at) * step, d, seen)
    grid.now.changes_end = change


cdef inline void survey(Grid *grid) noexcept nogil:
    """One sweep, in vectors, is quicker than to follow each change."""
    cdef uint16_t present = 0
    cdef int cell
    for cell in range(BLOCK * grid.blocks):
        present |= grid.now.kinds[cell]
    grid.now.present = present


cdef inline void set_up(Grid *grid, Position position, uint64_t key) noexcept nogil:
    cdef int cell, d, row, col, cols = position.cols, size = position.rows * cols
    cdef Cell *where
    grid.k, grid.size, grid.blocks = position.k, size, (size + BLOCK - 1) // BLOCK
    grid.mover = mover_of(position) == b"O"
    grid.open_count, grid.steps = position.open_count, [1, cols, cols + 1, 1 - cols]
    grid.now = grid.frames
    memset(grid.now, 0, sizeof(Frame))
    memset(grid.rays, 0, sizeof(grid.rays))
    memset(grid.views, 0, size * sizeof(View))
    grid.now.hash = 1  # Not 0, which the table has in its unused slots.
    grid.now.changes_end = grid.changes
    for cell in range(size):
        where, row, col = &grid.cells[cell], cell // cols, cell % cols
        where.rays = [row, col, col - row + 64, col + row]
        where.places = [col, row, col, col]
        where.luck = (mix(key + cell) & 0xFFFF) << CELL_BITS | cell
        for d in range(4):
            ray_of(grid, cell, d).extent |= 1ULL << where.places[d]
        if position.cells[cell] != b"-":
            toggle(grid, position.cells[cell] == b"O", cell)
            grid.now.hash ^= hash_of(position.cells[cell] == b"O", cell)
    for cell in range(size):
        for d in range(4):
            reshape(grid, cell, d, 0)
    survey(grid)


cdef inline int play(Grid *grid, int cell) except -1 nogil:
    cdef Frame *last = grid.now
    cdef Sight taken = Sight([0, 0])
    cdef int d
    if not take_node(&grid.budget):
        longjmp(grid.escape, 1)
    grid.now += 1
    memcpy(grid.now, last, <char *>&last.kinds[BLOCK * grid.blocks] - <char *>last)
    grid.now.move, grid.now.is_summed = cell, False
    grid.now.hash ^= hash_of(grid.mover, cell)
    toggle(grid, grid.mover, cell)
    grid.mover ^= 1
    grid.open_count -= 1
    for d in range(4):
        grid.now.changes_end = assign(grid, grid.now.changes_end, cell, d, taken)
        reshape(grid, cell, d, grid.k - 1)
    survey(grid)
    return 0


cdef inline void undo(Grid *grid) noexcept nogil:
    cdef Change *change = grid.now.changes_end
    while change > (grid.now - 1).changes_end:
        change -= 1
        grid.views[change.cell] = change.before
    grid.mover ^= 1
    grid.open_count += 1
    toggle(grid, grid.mover, grid.now.move)
    grid.now -= 1


cdef inline void allow(Grid *grid, int64_t nodes, double deadline) noexcept nogil:
    """Start on a new budget, taking back any moves that the last one left."""
    while grid.now > grid.frames:
        undo(grid)
    grid.budget = Budget(0, nodes, deadline, False)


cdef inline bint is_kind(const Grid *grid, int side, int cell, int kind) noexcept nogil:
    return grid.tables.kinds[grid.views[cell].shapes[side]] >> kind & 1


cdef inline bint has(const Grid *grid, int side, int kind) noexcept nogil:
    return grid.now.present >> 8 * side + kind & 1


cdef inline bint is_pressed(const Grid *grid) noexcept nogil:
    return has(grid, 1 - grid.mover, FORKS)


cdef inline Moves either(
    const Grid *grid, int side, int other, int kind, int64_t *space
) noexcept nogil:
    """The cells of a kind for one side or another, ascending."""
    cdef Moves moves = Moves(space, space)
    cdef uint64_t wanted = (1 << 8 * side | 1 << 8 * other) << kind
    cdef uint64_t words[2]  # A block.
    cdef int n, i
    for n in range(grid.blocks if grid.now.present & wanted else 0):
        memcpy(words, &grid.now.kinds[BLOCK * n], sizeof(words))
        if (words[0] | words[1]) & wanted * 0x0001000100010001ULL:
            for i in range(BLOCK):
                moves.end[0] = grid.cells[BLOCK * n + i].luck
                moves.end += grid.now.kinds[BLOCK * n + i] & wanted != 0
    return moves


cdef inline Moves mine(const Grid *grid, int kind, int64_t *space) noexcept nogil:
    return either(grid, grid.mover, grid.mover, kind, space)


cdef inline Moves theirs(const Grid *grid, int kind, int64_t *space) noexcept nogil:
    return either(grid, 1 - grid.mover, 1 - grid.mover, kind, space)


cdef inline Moves idle_cells(const Grid *grid, int64_t *space) noexcept nogil:
    cdef Moves moves = Moves(space, space)
    cdef const Cell *where
    cdef const RayBits *row
    cdef int cell
    for cell in range(grid.size):
        where = &grid.cells[cell]
        row = &grid.rays[0][where.rays[0]]
        if not (row.marks[0] | row.marks[1]) >> where.places[0] & 1:
            moves.end[0] = where.luck
            moves.end += not grid.now.kinds[cell] & 0x0101 << MATTERS
    return moves


cdef inline int count(Moves moves) noexcept nogil:
    return moves.end - moves.first


cdef inline int cell_of(int64_t move) noexcept nogil:
    return move & (1 << CELL_BITS) - 1


cdef inline Moves copy_of(const Grid *grid, Moves moves, int64_t *space) noexcept nogil:
    """With their luck, and no merit. It may be made in place."""
    cdef int i
    for i in range(count(moves)):
        space[i] = grid.cells[cell_of(moves.first[i])].luck
    return Moves(space, space + count(moves))


cdef inline int take_best(Moves *moves) noexcept nogil:
    """Most lists are left after a move or two, so they are not sorted."""
    cdef int64_t *move = moves.first + 1
    cdef int64_t best = moves.first[0]
    while move < moves.end:
        best, move[0] = max(best, move[0]), min(best, move[0])
        move += 1
    moves.first[0] = best
    moves.first += 1
    return cell_of(best)


cdef inline int direction(const Grid *grid, int cell, int other) noexcept nogil:
    """Or -1."""
    cdef const Cell *a = &grid.cells[cell]
    cdef const Cell *b = &grid.cells[other]
    cdef int d
    for d in range(4):
        if a.rays[d] == b.rays[d] and abs(a.places[d] - b.places[d]) < grid.k:
            return d
    return -1


cdef inline bint may_stop_all(const Grid *grid, int cell, Moves forks) noexcept nogil:
    cdef int i, d, fork, waiter = 1 - grid.mover
    for i in range(count(forks)):
        fork = cell_of(forks.first[i])
        if fork != cell:
            d = direction(grid, cell, fork)
            if (
                d < 0
                or grid.views[cell].shapes[waiter] >> 4 * d & 15 < FOUR
                or grid.views[fork].shapes[waiter] >> 4 * d & 15 < FOUR
            ):
                return False
    return True


cdef inline Moves sensible_moves(const Grid *grid, int64_t *space) noexcept nogil:
    cdef Moves forks, threats, moves = theirs(grid, WINS, space)
    cdef int i, cell, me = grid.mover
    if count(moves):
        return moves
    if not is_pressed(grid):
        return either(grid, 0, 1, MATTERS, space)
    threats = either(grid, 0, 1, THREATENS, space)
    forks = theirs(grid, FORKS, threats.end)
    for i in range(count(threats)):
        cell = cell_of(threats.first[i])
        if is_kind(grid, me, cell, THREATENS) or may_stop_all(grid, cell, forks):
            moves.end[0] = threats.first[i]
            moves.end += 1
    return moves
