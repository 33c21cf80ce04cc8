# The solver's search. The mirror explains the method.


cdef enum:
    NO_MOVE = -1
    ANY_MOVE = 64
    NO_LIMIT = 64
    SHORT = 3
    RANK_FIRST = 40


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
    uint8_t *claims  # For each cell, if other threads share the table.
    int64_t scores[64]
    uint64_t shared[64]


cdef struct Root:
    uint64_t mine
    uint64_t theirs
    uint64_t open
    unsigned symmetries


cdef struct State:
    Table *table
    Budget budget
    Pairing pairing
    double progress
    uint64_t cells
    int k
    int line_count
    uint64_t lines[MAX_LINES]
    bint by_rank
    int16_t ranks[64]
    int image_count
    uint8_t images[8][64]
    # For each depth, the side to move and then the other: too large for the stack.
    Side sides[2 * (64 + 1)]
    Moves moves[64 + 1]


cdef inline void follow(
    Side *after, const Side *side, uint64_t move, uint64_t blocked, int within
) noexcept nogil:
    """The side after its own move or the other's, less the lines that need too long."""
    cdef uint64_t line, gap, keep, reach = 0, wins = 0, threatening = 0
    cdef uint64_t marks = side.marks | move
    cdef int64_t weight, lightest = 1LL << max(SCALE - within, 0)
    cdef int i, count = 0
    for i in range(side.count):
        line = side.lines[i]
        weight = side.gaps[i].weight << (line & move != 0)
        if weight >= lightest:
            keep = -<uint64_t>(line & blocked == 0)  # A branch would often mispredict.
            gap = line & ~marks & keep
            after.lines[count], after.gaps[count] = line, Gap(gap, weight)
            count += keep & 1
            reach |= line & keep
            wins |= gap if weight == HALF else 0
            threatening |= gap if weight == QUARTER else 0
    after.marks, after.count = marks, count
    after.reach, after.wins, after.threatening = reach, wins, threatening


cdef inline void play(Side *me, int move, int within) noexcept nogil:
    """Set up the next depth, where each side has that many moves to fill a line."""
    follow(me + 2, me + 1, 0, 1ULL << move, within)
    follow(me + 3, me, 1ULL << move, 0, within)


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


cdef inline uint64_t worth_trying(const Side *me) noexcept nogil:
    cdef const Side *you = me + 1
    if you.wins or not you.threatening:
        return you.wins or live(me)
    return live(me) & (find_forks(you.gaps, you.count).stops | me.threatening)


cdef inline Moves *list_moves(
    State *state, const Side *me, uint64_t cells, bint attacking, unsigned symmetries
) noexcept nogil:
    cdef const Side *you = me + 1
    cdef Moves *moves = &state.moves[(me - state.sides) // 2]
    cdef uint64_t forcing = 0 if attacking else fork_threats(me.gaps, me.count)
    cdef int64_t cell, rank, threat = HALF // 2 if attacking else 4 * HALF
    moves.untried, moves.tried, moves.all_symmetries = cells, 0, symmetries
    moves.claims = NULL if me == state.sides else state.table.claims
    if moves.claims:
        moves.claims += hash_of(Key(me.marks, you.marks)) % (CLAIMS - 64)
    while cells:
        cell = lowest_index(cells)
        cells &= cells - 1
        rank = state.ranks[cell] if me == state.sides else 0
        moves.scores[cell] = rank + state.by_rank * ((rank & 63) << RANK_FIRST)
        moves.scores[cell] += (me.threatening >> cell & 1) * threat
        moves.scores[cell] += (forcing >> cell & 1) * 2 * HALF
        moves.shared[cell] = UINT64_MAX
    if moves.untried & moves.untried - 1:
        rate_cells(moves, me, 4 if attacking else 3)
        rate_cells(moves, you, 0 if attacking else 4)
    return moves


cdef inline int best_of(uint64_t cells, const int64_t *scores) noexcept nogil:
    cdef int best = lowest_index(cells)
    cdef int64_t most = scores[best]
    while cells:
        best = lowest_index(cells) if scores[lowest_index(cells)] > most else best
        most = max(most, scores[lowest_index(cells)])
        cells &= cells - 1
    return best


cdef inline void claim(Moves *moves, int move, bint is_mine) noexcept nogil:
    if moves.claims:
        moves.claims[move] = is_mine


cdef inline int next_move(const State *state, Moves *moves) noexcept nogil:
    """All threads take the first, which is often enough. They share out the rest."""
    cdef int i, move
    while moves.untried:
        move = best_of(moves.untried, moves.scores)
        if moves.claims and moves.tried and moves.claims[move] and moves.scores[move]:
            moves.scores[move] = 0  # It is left till last.
            continue
        moves.untried ^= 1ULL << move
        if not moves.shared[move] & moves.tried:
            moves.tried |= 1ULL << move
            moves.symmetries = 0
            for i in range(8 if moves.all_symmetries else 0):
                if moves.all_symmetries >> i & 1:
                    moves.tried |= 1ULL << state.images[i][move]
                    moves.symmetries |= (state.images[i][move] == move) << i
            claim(moves, move, True)
            return move
    return NO_MOVE


cdef inline int attack(
    State *state, Side *me, int within, unsigned symmetries
) except -2 nogil:
    """Once the budget is spent, every answer is void."""
    cdef Side *you = me + 1
    cdef int move, reply, left = within - (within != NO_LIMIT)
    cdef int64_t start = state.budget.nodes
    cdef uint64_t cells
    cdef Known known
    cdef Moves *moves
    if not take_node(&state.budget):
        return NO_MOVE
    if me.wins:
        return lowest_index(me.wins)
    if not me.count or you.wins & you.wins - 1:
        return NO_MOVE
    if not you.wins and me != state.sides:
        cells = me.threatening and find_forks(me.gaps, me.count).cells
        if cells or within == 2:
            return lowest_index(cells) if cells else NO_MOVE
    known = look_up(state.table, key_of(me))
    if within <= known.fails_within:
        return NO_MOVE
    if within >= known.wins_within:
        return known.move

    cells = worth_trying(me)
    moves = list_moves(state, me, cells, True, symmetries)
    while (move := next_move(state, moves)) != NO_MOVE:
        play(me, move, left)
        reply = defend(state, me + 2, left, moves.symmetries)
        claim(moves, move, False)
        if is_spent(&state.budget):
            state.progress += popcount(cells ^ moves.untried) - 1
            state.progress /= popcount(cells)
            return NO_MOVE
        if reply == NO_MOVE:
            known.wins_within, known.move = within, move
            break
    else:
        known.fails_within = within
    known.effort = ilogb(state.budget.nodes - start) + 1
    store(state.table, key_of(me), known)
    return move


cdef inline int defend(
    State *state, Side *me, int within, unsigned symmetries
) except -2 nogil:
    cdef Side *you = me + 1
    cdef bint is_root = me == state.sides
    cdef int move, reply
    cdef Moves *moves
    if not take_node(&state.budget):
        return NO_MOVE
    if me.wins:
        return lowest_index(me.wins)
    if not you.count:
        return ANY_MOVE
    if you.wins & you.wins - 1:
        return NO_MOVE
    if not is_root and is_held(state, you, within, True):
        return ANY_MOVE

    moves = list_moves(state, me, worth_trying(me), False, symmetries)
    while (move := next_move(state, moves)) != NO_MOVE:
        play(me, move, within)
        if is_root and is_held(state, me + 2, within, False):
            return move
        reply = attack(state, me + 2, within, moves.symmetries)
        claim(moves, move, False)
        if reply == NO_MOVE:
            return move
    return NO_MOVE


cdef inline bint is_held(
    State *state, const Side *attacker, int within, bint moves
) noexcept nogil:
    cdef int64_t weight = 0
    cdef int i
    for i in range(attacker.count):
        weight += attacker.gaps[i].weight
    return weight < HALF << moves or (
        within == NO_LIMIT
        and not attacker.wins
        and weight <= popcount(attacker.reach & ~attacker.marks) * <int64_t>EIGHTH
        and stops_all(&state.pairing, attacker.gaps, attacker.count, moves)
    )


cdef inline void set_up(State *state, Board board) noexcept nogil:
    """Prepare for any position on the board's grid."""
    cdef Ray rays[MAX_RAYS]
    cdef Ray ray
    cdef Symmetry ways[8]
    cdef uint64_t line
    cdef int i, row, col, cell
    state.cells = UINT64_MAX >> 64 - board.size
    state.k, state.line_count = board.k, 0
    for ray in rays[:list_rays(rays, board.rows, board.cols)]:
        if ray.length >= board.k:
            line = 0
            for i in range(board.k):
                line |= 1ULL << ray.first + i * ray.step
            for i in range(ray.length - board.k + 1):
                state.lines[state.line_count] = line << i * ray.step
                state.line_count += 1
    state.image_count = list_symmetries(ways, board.rows, board.cols)
    for row in range(board.rows):
        for col in range(board.cols):
            cell = row * board.cols + col
            state.ranks[cell] = 64 * min(row, board.rows - 1 - row) + 63 - cell
            state.ranks[cell] += 64 * min(col, board.cols - 1 - col)
            for i in range(1, state.image_count):
                state.images[i][cell] = source(ways[i], row, col)


cdef inline bint keeps(const uint8_t *image, uint64_t cells) noexcept nogil:
    cdef uint64_t rest = cells
    while rest and cells >> image[lowest_index(rest)] & 1:
        rest &= rest - 1
    return not rest


cdef inline Root root_of(
    const State *state, uint64_t mine, uint64_t theirs
) noexcept nogil:
    cdef Root root = Root(mine, theirs, state.cells & ~(mine | theirs), 0)
    cdef int i
    for i in range(1, state.image_count):
        if keeps(state.images[i], mine) and keeps(state.images[i], theirs):
            root.symmetries |= 1 << i
    return root


cdef inline void start_from(State *state, const Root *root, int within) noexcept nogil:
    cdef Side *side
    cdef uint64_t line, marks, blocked
    cdef int i, lacks, count
    for i in range(2):
        side, marks = &state.sides[i], root.theirs if i else root.mine
        blocked = root.mine ^ root.theirs ^ marks
        side.marks, side.count = marks, 0
        count = state.line_count if popcount(marks) + within >= state.k else 0
        for line in state.lines[:count]:
            lacks = popcount(line & ~marks) if marks else state.k
            side.lines[side.count] = line
            side.gaps[side.count].weight = 1LL << SCALE - lacks
            side.count += (line & blocked == 0) & (lacks <= within)
        follow(side, side, 0, 0, within)


cdef inline int find_move(
    State *state, const Root *root, bint attacking, int within
) except -2 nogil:
    start_from(state, root, within)
    state.by_rank = attacking and within <= SHORT
    if attacking:
        return attack(state, state.sides, within, root.symmetries)
    return defend(state, state.sides, within, root.symmetries)


cdef inline int likeliest_move(State *state, const Root *root) noexcept nogil:
    start_from(state, root, NO_LIMIT)
    state.by_rank = False
    cdef uint64_t cells = state.sides[1].wins or root.open
    return best_of(cells, list_moves(state, state.sides, cells, False, 0).scores)
