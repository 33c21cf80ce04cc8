"""The solver's search. The mirror explains the method."""

from core.bits cimport lowest_index, popcount
from core.budget cimport Budget, count_node
from libc.stdint cimport UINT64_MAX, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset
from solver.gaps cimport (
    HALF,
    MAX_LINES,
    QUARTER,
    SCALE,
    Gap,
    can_be_held,
    find_forks,
)
from solver.table cimport FIRST_SLOTS, Key, Known, Table, look_up, resize, store


cdef enum:
    NO_MOVE = -1
    ANY_MOVE = 64
    NO_LIMIT = 64
    GLANCES = 5


cdef struct Side:
    uint64_t marks
    uint64_t reach
    uint64_t wins
    uint64_t threatening
    int count
    uint64_t lines[MAX_LINES]
    Gap gaps[MAX_LINES]


cdef struct Moves:
    uint64_t untried
    uint64_t tried
    unsigned all_symmetries  # A bit for each of the state's images.
    unsigned symmetries
    int64_t scores[64]
    uint64_t shared[64]


cdef struct State:
    Table table
    Budget budget
    uint64_t zone
    int64_t bonuses[64]
    uint8_t images[8][64]
    # For each depth, the side to move and then the other: too large for the stack.
    Side sides[2 * (64 + 1)]
    Moves moves[64 + 1]


cdef inline void follow(
    Side *after, const Side *side, uint64_t move, uint64_t blocked, int within
) noexcept nogil:
    """The side after its own move or the other's, less the lines that need too long."""
    cdef uint64_t line, gap, reach = 0, wins = 0, threatening = 0
    cdef uint64_t marks = side.marks | move
    cdef int64_t weight, lightest = 1LL << max(SCALE - within, 0)
    cdef int i, count = 0
    for i in range(side.count):
        line = side.lines[i]
        weight = side.gaps[i].weight << (line & move != 0)
        if not line & blocked and weight >= lightest:
            gap = line & ~marks
            after.lines[count], after.gaps[count] = line, Gap(gap, weight)
            count += 1
            reach |= line
            wins |= gap if weight == HALF else 0
            threatening |= gap if weight == QUARTER else 0
    after.marks, after.count = marks, count
    after.reach, after.wins, after.threatening = reach, wins, threatening


cdef inline void play(Side *me, int move, int mine, int yours) noexcept nogil:
    """Set up the next depth, where each side has that many moves to fill a line."""
    follow(me + 2, me + 1, 0, 1ULL << move, yours)
    follow(me + 3, me, 1ULL << move, 0, mine)


cdef inline uint64_t live(const Side *me) noexcept nogil:
    return (me[0].reach | me[1].reach) & ~(me[0].marks | me[1].marks)


cdef inline Key key_of(const Side *me) noexcept nogil:
    return Key(
        me[0].marks & me[0].reach | live(me), me[1].marks & me[1].reach | live(me)
    )


cdef inline void rate_cells(Moves *moves, const Side *side, int factor) noexcept nogil:
    cdef uint64_t cells
    cdef int i, cell
    for i in range(side.count):
        cells = side.gaps[i].cells & moves.untried
        while cells:
            cell = lowest_index(cells)
            cells &= cells - 1
            moves.scores[cell] += factor * side.gaps[i].weight
            moves.shared[cell] &= side.gaps[i].cells


cdef Moves *list_moves(
    State *state, const Side *me, bint attacking, unsigned symmetries
) noexcept nogil:
    cdef const Side *you = me + 1
    cdef Moves *moves = &state.moves[(me - state.sides) // 2]
    cdef uint64_t cells = you.wins
    cdef int cell
    if not cells and me.threatening:
        cells = find_forks(me.gaps, me.count).cells
    if not cells:
        cells = live(me)
        if you.threatening:
            cells &= find_forks(you.gaps, you.count).stops | me.threatening
    moves.untried, moves.tried, moves.all_symmetries = cells, 0, symmetries
    while cells:
        cell = lowest_index(cells)
        cells &= cells - 1
        moves.scores[cell] = state.bonuses[cell] if me == state.sides else 0
        moves.scores[cell] += (me.threatening >> cell & 1) * (HALF >> 2 * attacking)
        moves.shared[cell] = UINT64_MAX
    if moves.untried & moves.untried - 1:
        rate_cells(moves, me, 2)
        rate_cells(moves, you, 1 if attacking else 2)
    return moves


cdef inline int best_of(uint64_t cells, const int64_t *scores) noexcept nogil:
    cdef int best = lowest_index(cells)
    cdef int64_t most = scores[best]
    while cells:
        best = lowest_index(cells) if scores[lowest_index(cells)] > most else best
        most = max(most, scores[lowest_index(cells)])
        cells &= cells - 1
    return best


cdef inline int next_move(const State *state, Moves *moves) noexcept nogil:
    cdef int i, move
    while moves.untried:
        move = best_of(moves.untried, moves.scores)
        moves.untried ^= 1ULL << move
        if not moves.shared[move] & moves.tried:
            moves.tried |= 1ULL << move
            moves.symmetries = 0
            for i in range(8 if moves.all_symmetries else 0):
                if moves.all_symmetries >> i & 1:
                    moves.tried |= 1ULL << state.images[i][move]
                    moves.symmetries |= (state.images[i][move] == move) << i
            return move
    return NO_MOVE


cdef int attack(
    State *state, Side *me, int within, unsigned symmetries
) except -2 nogil:
    cdef Side *you = me + 1
    cdef int move, left = within - (within != NO_LIMIT)
    cdef Known known
    cdef Moves *moves
    count_node(&state.budget)
    if me.wins:
        state.zone = me.wins & (0 - me.wins)
        return lowest_index(me.wins)
    if not me.count or you.wins & you.wins - 1:
        return NO_MOVE
    known = look_up(&state.table, key_of(me))
    if within <= known.fails_within:
        return NO_MOVE
    if within >= known.wins_within:
        state.zone = UINT64_MAX
        return known.move

    moves = list_moves(state, me, True, symmetries)
    while (move := next_move(state, moves)) != NO_MOVE:
        play(me, move, left, within)
        if defend(state, me + 2, left, moves.symmetries) == NO_MOVE:
            state.zone |= 1ULL << move
            store(&state.table, key_of(me), Known(known.fails_within, within, move))
            return move
    store(&state.table, key_of(me), Known(within, known.wins_within, known.move))
    return NO_MOVE


cdef int defend(
    State *state, Side *me, int within, unsigned symmetries
) except -2 nogil:
    cdef Side *you = me + 1
    cdef uint64_t unseen
    cdef int move
    cdef Moves *moves
    count_node(&state.budget)
    if me.wins:
        return lowest_index(me.wins)
    if not you.count:
        return ANY_MOVE
    if you.wins & you.wins - 1:
        state.zone = you.wins | me.threatening
        return NO_MOVE

    moves = list_moves(state, me, False, symmetries)
    unseen = moves.untried
    for _ in range(min(GLANCES, popcount(unseen))):
        move = best_of(unseen, moves.scores)
        unseen ^= 1ULL << move
        play(me, move, within, within)
        if plainly_fails(state, me + 2, within):
            return move
    while (move := next_move(state, moves)) != NO_MOVE:
        play(me, move, within, within)
        if attack(state, me + 2, within, moves.symmetries) == NO_MOVE:
            return move
        moves.untried &= state.zone
    state.zone = state.zone | you.wins | me.threatening if you.wins else UINT64_MAX
    return NO_MOVE


cdef inline bint plainly_fails(
    State *state, const Side *attacker, int within
) except -1 nogil:
    count_node(&state.budget)
    return (
        can_be_held(attacker.gaps, attacker.count)
        or within <= look_up(&state.table, key_of(attacker)).fails_within
    )


cdef class ProofSearch:
    cdef State *state
    cdef Side grid  # Every line.

    def __cinit__(self):
        self.state = <State *>malloc(sizeof(State))
        if not self.state:
            raise MemoryError
        self.state.table = Table(NULL, 0, 0)
        resize(&self.state.table, FIRST_SLOTS)

    def __init__(self, list lines):
        self.grid.count = len(lines)
        for i, line in enumerate(lines):
            self.grid.lines[i] = line

    def __dealloc__(self):
        if self.state:
            free(self.state.table.entries)
        free(self.state)

    cdef void set_up(
        self, Side *side, uint64_t marks, uint64_t blocked, int within
    ) noexcept:
        cdef int i, size
        self.grid.marks = marks
        for i in range(self.grid.count):
            size = popcount(self.grid.lines[i] & ~marks)
            self.grid.gaps[i].weight = 1LL << SCALE - size
        follow(side, &self.grid, 0, blocked, within)

    def find_move(
        self,
        uint64_t mine,
        uint64_t theirs,
        list symmetries,
        list bonuses,
        bint attacking,
        int within,
        int64_t max_nodes,
        double deadline,
    ):
        cdef State *state = self.state
        cdef unsigned all_symmetries = (1U << len(symmetries)) - 1
        cdef int i, cell, move
        state.budget, state.zone = Budget(0, max_nodes, deadline), 0
        self.set_up(&state.sides[0], mine, theirs, within)
        self.set_up(&state.sides[1], theirs, mine, within)
        memset(state.bonuses, 0, sizeof(state.bonuses))
        for cell, bonus in enumerate(bonuses):
            state.bonuses[cell] = bonus
        for i, images in enumerate(symmetries):
            for cell, image in enumerate(images):
                state.images[i][cell] = image
        with nogil:
            if attacking:
                move = attack(state, state.sides, within, all_symmetries)
            else:
                move = defend(state, state.sides, within, all_symmetries)
        return None if move == NO_MOVE else move
