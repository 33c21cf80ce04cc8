# A grid that knows the shapes of every open cell, as marks come and go.

from core.bits cimport lowest_index
from core.budget cimport Budget, take_node
from engine.shapes cimport (
    CACHED_K,
    FORKS,
    FOUR,
    KINDS,
    MATTERS,
    THREATENS,
    WINS,
    Rating,
    Ratings,
    cached_shape,
    centred,
    shape,
)
from libc.setjmp cimport jmp_buf, longjmp
from libc.stdint cimport UINT64_MAX, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset
from naughts._native.position cimport Position, mover_of
from simd cimport MAX_CELLS


cdef enum:
    MAX_TRIED = 96  # Moves on the grid at once.
    NO_CELL = -1
    CELL_BITS = 12
    LUCK_BITS = 16 + CELL_BITS


cdef struct RayBits:
    uint64_t extent
    uint64_t marks[2]


cdef struct Cell:
    uint8_t rays[4]
    uint8_t places[4]
    int luck


cdef struct Change:
    uint16_t cell
    uint16_t shapes[2]


cdef struct Score:
    int of[2]


cdef struct Frame:  # What is quicker to copy at each move than to undo.
    uint64_t hash
    Score score
    int move
    Change *changes_end
    uint64_t cells[64][2][KINDS]  # A bit a cell. Small grids use the first few words.


cdef struct Grid:
    Ratings *ratings
    Budget budget
    jmp_buf escape  # Where a search ends when that is spent.
    Frame *now
    int k
    int words
    int mover
    int open_count
    int steps[4]
    uint16_t shapes[MAX_CELLS][2]
    Cell cells[MAX_CELLS]
    RayBits rays[4][128]
    Change changes[MAX_TRIED * 4 * 64]
    Frame frames[MAX_TRIED + 1]


# A list of moves. Each is its cell, under its luck, under any promise that is added.
cdef struct Moves:
    int64_t *first
    int64_t *end


cdef inline uint64_t mix(uint64_t number) noexcept nogil:
    number *= 0x9E3779B97F4A7C15ULL
    number = (number ^ number >> 32) * 0xD6E8FEB86659FD93ULL
    return number ^ number >> 32


cdef inline void assign(
    Grid *grid, Score *score, int side, int cell, int shapes
) noexcept nogil:
    """It does not ask whether the shapes are new, which a CPU could not predict."""
    cdef const Ratings *ratings = grid.ratings
    cdef int old = grid.shapes[cell][side]
    cdef unsigned changed = ratings.kinds[old] ^ ratings.kinds[shapes]
    grid.shapes[cell][side] = shapes
    score.of[side] += ratings.worth[shapes].to_move - ratings.worth[old].to_move
    score.of[1 - side] -= ratings.worth[shapes].waiting - ratings.worth[old].waiting
    while changed:
        grid.now.cells[cell >> 6][side][lowest_index(changed)] ^= 1ULL << (cell & 63)
        changed &= changed - 1


cdef inline RayBits *ray_of(Grid *grid, int cell, int direction) noexcept nogil:
    return &grid.rays[direction][grid.cells[cell].rays[direction]]


cdef inline void toggle(Grid *grid, int side, int cell) noexcept nogil:
    cdef int d
    for d in range(4):
        ray_of(grid, cell, d).marks[side] ^= 1ULL << grid.cells[cell].places[d]


cdef inline void note(Grid *grid, int cell) noexcept nogil:
    cdef Change *change = grid.now.changes_end
    change.cell = cell
    memcpy(change.shapes, grid.shapes[cell], sizeof(change.shapes))
    grid.now.changes_end += 1


cdef inline void reshape(Grid *grid, int cell, int d, int reach) noexcept nogil:
    """Find the shapes of the open cells up to this far from a cell, along one ray."""
    cdef Score score = grid.now.score
    cdef const RayBits *ray = ray_of(grid, cell, d)
    cdef uint64_t first = ray.marks[0], second = ray.marks[1], extent = ray.extent
    cdef int place, near, at = grid.cells[cell].places[d], k = grid.k
    cdef int shift = 4 * d, kept = ~(15 << shift), step = grid.steps[d]
    cdef uint64_t for_first = centred(first, extent & ~second, at)
    cdef uint64_t for_second = centred(second, extent & ~first, at)
    cdef uint64_t places = extent & ~(first | second) & UINT64_MAX << max(at - reach, 0)
    cdef int made[2]
    places &= UINT64_MAX >> max(63 - at - reach, 0)
    while places:
        place = lowest_index(places)
        places &= places - 1
        if k == 5:  # Gomoku gets a copy with fixed shifts.
            made[0] = cached_shape(grid.ratings, for_first, place - at, 5)
            made[1] = cached_shape(grid.ratings, for_second, place - at, 5)
        elif k <= CACHED_K:
            made[0] = cached_shape(grid.ratings, for_first, place - at, k)
            made[1] = cached_shape(grid.ratings, for_second, place - at, k)
        else:
            made[0] = shape(first, extent & ~second, place, k)
            made[1] = shape(second, extent & ~first, place, k)
        near = cell + (place - at) * step
        if reach:
            note(grid, near)
        assign(grid, &score, 0, near, grid.shapes[near][0] & kept | made[0] << shift)
        assign(grid, &score, 1, near, grid.shapes[near][1] & kept | made[1] << shift)
    grid.now.score = score


cdef inline void set_up(Grid *grid, Position position, uint64_t key) noexcept nogil:
    cdef int cell, d, row, col, cols = position.cols, size = position.rows * cols
    cdef Cell *where
    grid.k, grid.words, grid.mover = position.k, (size + 63) // 64, 0
    grid.open_count, grid.steps = position.open_count, [1, cols, cols + 1, 1 - cols]
    grid.now = grid.frames
    memset(grid.now, 0, sizeof(Frame))
    memset(grid.rays, 0, sizeof(grid.rays))
    memset(grid.shapes, 0, size * sizeof(grid.shapes[0]))
    grid.now.changes_end = grid.changes
    for cell in range(size):
        where, row, col = &grid.cells[cell], cell // cols, cell % cols
        where.rays = [row, col, col - row + 64, col + row]
        where.places = [col, row, col, col]
        where.luck = (mix(key + cell) & 0xFFFF) << CELL_BITS | cell
        for d in range(4):
            ray_of(grid, cell, d).extent |= 1ULL << where.places[d]
        if position.cells[cell] != b"-":
            toggle(grid, position.cells[cell] != mover_of(position), cell)
    for cell in range(size):
        for d in range(4):
            reshape(grid, cell, d, 0)


cdef inline int play(Grid *grid, int cell) except -1 nogil:
    cdef Frame *last = grid.now
    cdef int d
    if not take_node(&grid.budget):
        longjmp(grid.escape, 1)
    grid.now += 1
    memcpy(grid.now, last, <char *>&last.cells[grid.words] - <char *>last)
    grid.now.move = cell
    grid.now.hash ^= mix(2 * cell + grid.mover + 1)
    toggle(grid, grid.mover, cell)
    grid.mover ^= 1
    grid.open_count -= 1
    note(grid, cell)
    assign(grid, &grid.now.score, 0, cell, 0)
    assign(grid, &grid.now.score, 1, cell, 0)
    for d in range(4):
        reshape(grid, cell, d, grid.k - 1)
    return 0


cdef inline void undo(Grid *grid) noexcept nogil:
    cdef Change *change = (grid.now - 1).changes_end
    while change < grid.now.changes_end:
        memcpy(grid.shapes[change.cell], change.shapes, sizeof(change.shapes))
        change += 1
    grid.mover ^= 1
    grid.open_count += 1
    toggle(grid, grid.mover, grid.now.move)
    grid.now -= 1


cdef inline void allow(Grid *grid, int64_t nodes, double deadline) noexcept nogil:
    """Start on a new budget, taking back any moves that the last one left."""
    while grid.now > grid.frames:
        undo(grid)
    grid.budget = Budget(0, nodes, deadline, NULL, False)


cdef inline bint is_kind(const Grid *grid, int side, int cell, int kind) noexcept nogil:
    return grid.ratings.kinds[grid.shapes[cell][side]] >> kind & 1


cdef inline bint has(const Grid *grid, int side, int kind) noexcept nogil:
    cdef uint64_t cells = 0
    cdef int word
    for word in range(grid.words):
        cells |= grid.now.cells[word][side][kind]
    return cells != 0


cdef inline Moves either(
    const Grid *grid, int side, int other, int kind, int64_t *space
) noexcept nogil:
    """The cells of a kind for one side or another, ascending."""
    cdef Moves moves = Moves(space, space)
    cdef uint64_t cells
    cdef int word
    for word in range(grid.words):
        cells = grid.now.cells[word][side][kind] | grid.now.cells[word][other][kind]
        while cells:
            moves.end[0] = grid.cells[64 * word + lowest_index(cells)].luck
            moves.end += 1
            cells &= cells - 1
    return moves


cdef inline Moves mine(const Grid *grid, int kind, int64_t *space) noexcept nogil:
    return either(grid, grid.mover, grid.mover, kind, space)


cdef inline Moves theirs(const Grid *grid, int kind, int64_t *space) noexcept nogil:
    return either(grid, 1 - grid.mover, 1 - grid.mover, kind, space)


cdef inline int count(Moves moves) noexcept nogil:
    return moves.end - moves.first


cdef inline int cell_of(int64_t move) noexcept nogil:
    return move & (1 << CELL_BITS) - 1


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


cdef inline int promise(const Grid *grid, int cell) noexcept nogil:
    cdef const Rating *worth = &grid.ratings.worth[0]
    cdef const uint16_t *shapes = grid.shapes[cell]
    return worth[shapes[grid.mover]].to_take + worth[shapes[1 - grid.mover]].to_spoil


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
                or grid.shapes[cell][waiter] >> 4 * d & 15 < FOUR
                or grid.shapes[fork][waiter] >> 4 * d & 15 < FOUR
            ):
                return False
    return True


cdef inline Moves sensible_moves(const Grid *grid, int64_t *space) noexcept nogil:
    cdef Moves forks, threats, moves = theirs(grid, WINS, space)
    cdef int i, cell, me = grid.mover
    if count(moves):
        return moves
    if not has(grid, 1 - me, FORKS):
        return either(grid, 0, 1, MATTERS, space)
    threats = either(grid, 0, 1, THREATENS, space)
    forks = theirs(grid, FORKS, threats.end)
    for i in range(count(threats)):
        cell = cell_of(threats.first[i])
        if is_kind(grid, me, cell, THREATENS) or may_stop_all(grid, cell, forks):
            moves.end[0] = threats.first[i]
            moves.end += 1
    return moves
