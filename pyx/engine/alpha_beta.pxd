# The engine's search. The mirror explains the method.

from engine.patterns cimport (
    LUCK_BITS,
    NO_CELL,
    Grid,
    Moves,
    cell_of,
    count,
    direction,
    has,
    is_kind,
    play,
    promise,
    sensible_moves,
    take_best,
    theirs,
    undo,
)
from engine.shapes cimport FORKS, PRESSES, THREATENS, WINS
from engine.threat_search cimport vcf
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memmove
from simd cimport MAX_CELLS


cdef enum:
    WIN = 30_000
    SURE = 29_000
    FAILED = 99_999  # Not a score: an exception is on its way.
    MOVE = 8
    MAX_PLY = 64  # These two must leave room within MAX_TRIED.
    MAX_VCF = 12
    MAX_ESTIMATE = 20_000
    TEMPO = 115
    AT_LEAST = 1
    AT_MOST = 2


cdef struct Entry:
    uint64_t hash
    int16_t score
    int16_t depth
    int16_t move
    uint8_t bounds


cdef struct Search:
    Grid grid
    Entry *table
    size_t slots
    int killers[MAX_PLY]  # Each plus one, so that none is 0.
    int history[2][MAX_CELLS]


cdef inline int sooner(int score, int moves) noexcept nogil:
    return score + moves * ((score > SURE) - (score < -SURE))


cdef inline bint settles(int score, int bounds, int alpha, int beta) noexcept nogil:
    if bounds == AT_LEAST:
        return score >= beta
    return score <= alpha if bounds == AT_MOST else True


cdef inline bint is_proved(int score, int bounds) noexcept nogil:
    return abs(score) > SURE and bounds & (AT_LEAST if score > 0 else AT_MOST)


cdef inline int log2_of(int number) noexcept nogil:
    cdef int whole = 0
    while number >> whole > 1:
        whole += 1
    return 16 * whole + (16 * number >> whole) - 16


cdef inline int ply_of(const Grid *grid) noexcept nogil:
    return grid.now - grid.frames


cdef inline void add_merits(Search *search, Moves moves, int favourite) noexcept nogil:
    cdef const Grid *grid = &search.grid
    cdef int i, move, ply = ply_of(grid)
    cdef int64_t merit
    for i in range(count(moves)):
        move = cell_of(moves.first[i])
        merit = promise(grid, move) + (3 * search.history[grid.mover][move] >> 4)
        merit += 180 * (move + 1 == search.killers[ply])
        if ply > 1 and direction(grid, move, (grid.now - 1).move) >= 0:
            merit += 110
        moves.first[i] += (merit + ((move == favourite) << 20)) * (1 << LUCK_BITS)


cdef inline void learn(Search *search, Moves tried, int depth) noexcept nogil:
    """The last move tried is the refutation."""
    cdef int *history = search.history[search.grid.mover]
    cdef int i, move, goal, share = min(max(depth, 1), 64)
    search.killers[ply_of(&search.grid)] = cell_of((tried.end - 1)[0]) + 1
    for i in range(count(tried)):
        move = cell_of(tried.first[i])
        goal = 1024 if i == count(tried) - 1 else -1024
        history[move] += (goal - history[move]) * share >> 8


cdef inline int try_move(
    Search *search,
    int move,
    int depth,
    int cut,
    int alpha,
    int beta,
    bint is_first,
    int64_t *space,
) except FAILED nogil:
    cdef int score = alpha
    play(&search.grid, move)
    if not is_first:
        score = -score_of(search, depth - cut, -alpha - 1, -alpha, space)
        if score > alpha and cut and depth > 0:
            score = -score_of(search, depth, -alpha - 1, -alpha, space)
    if is_first or alpha < score < beta:
        score = -score_of(search, depth, -beta, -alpha, space)
    undo(&search.grid)
    return score


cdef inline int best_of(
    Search *search, int depth, int alpha, int beta, int *favourite, int64_t *space
) except FAILED nogil:
    cdef Grid *grid = &search.grid
    cdef int tried, move, cost, cut, score, best = -WIN, me = grid.mover
    cdef bint delays, pressed = has(grid, 1 - me, FORKS)
    cdef Moves moves = sensible_moves(grid, space)
    if not count(moves):
        return ply_of(grid) + 4 - WIN if pressed else 0
    add_merits(search, moves, favourite[0])
    for tried in range(count(moves)):
        if best > -SURE and not pressed and tried >= 2 + 3 * depth // MOVE:
            break
        move = take_best(&moves)
        delays = pressed and not is_kind(grid, 1 - me, move, THREATENS)
        if best > -SURE and delays and not is_kind(grid, me, move, PRESSES):
            continue
        if pressed:
            cost, cut = MOVE if delays else 4, 3
        else:
            cost = 6 if is_kind(grid, me, move, THREATENS) else MOVE
            cut = log2_of(tried + 1) * (1 + log2_of(depth // MOVE + 1) // 8) // 16
        score = try_move(
            search, move, depth - cost, cut, alpha, beta, not tried, moves.end
        )
        best = max(best, score)
        if score > alpha:
            alpha, favourite[0] = score, move
        if score >= beta:
            learn(search, Moves(space, moves.first), depth)
            break
    return best


cdef inline int score_of(
    Search *search, int depth, int alpha, int beta, int64_t *space
) except FAILED nogil:
    cdef Grid *grid = &search.grid
    cdef int score, estimate, bounds, moves, favourite = NO_CELL, ply = ply_of(grid)
    cdef Moves threats = theirs(grid, WINS, space)
    cdef bint pressed
    cdef Entry *entry
    if has(grid, grid.mover, WINS):
        return WIN - ply - 1
    if count(threats) > 1:
        return ply + 2 - WIN
    if not grid.open_count:
        return 0
    estimate = grid.now.score.of[grid.mover] + TEMPO
    estimate = max(-MAX_ESTIMATE, min(estimate, <int>MAX_ESTIMATE))
    if ply >= MAX_PLY:
        return estimate
    if count(threats):
        return try_move(search, cell_of(space[0]), depth, 0, alpha, beta, True, space)
    if has(grid, grid.mover, FORKS):
        return WIN - ply - 3
    if alpha >= WIN - ply - 5:
        return alpha

    pressed = has(grid, 1 - grid.mover, FORKS)
    if depth <= (-6 if pressed else 0):
        if estimate >= beta:
            return estimate
        moves = vcf(grid, MAX_VCF, NO_CELL, space)
        return WIN - ply - moves if moves else estimate
    entry = &search.table[grid.now.hash % search.slots]
    if entry.hash == grid.now.hash:
        score, favourite = sooner(entry.score, -ply), entry.move
        if entry.depth >= depth or is_proved(score, entry.bounds):
            if settles(score, entry.bounds, alpha, beta):
                return score
    if beta == alpha + 1 and abs(beta) < SURE:
        if not pressed and estimate - 40 - 7 * depth >= beta:
            return estimate
    if favourite == NO_CELL and depth >= MOVE:
        depth -= 6

    score = best_of(search, depth, alpha, beta, &favourite, space)
    bounds = (score > alpha) * AT_LEAST | (score < beta) * AT_MOST
    entry[0] = Entry(grid.now.hash, sooner(score, ply), depth, favourite, bounds)
    return score


cdef inline int improve(Search *search, Moves moves) except -1 nogil:
    cdef int plies, depth, tried, move, cut, score, alpha
    cdef int64_t *space = moves.end
    for plies in range(<int>MAX_PLY - 1):
        move, depth = cell_of(moves.first[0]), plies * MOVE
        alpha = try_move(search, move, depth, 0, -WIN, WIN, True, space)
        for tried in range(1, count(moves)):
            move, cut = cell_of(moves.first[tried]), log2_of(tried + 1) // 4
            score = try_move(search, move, depth, cut, alpha, alpha + 1, False, space)
            if score > alpha:
                memmove(moves.first + 1, moves.first, tried * sizeof(int64_t))
                moves.first[0] = move
                score = try_move(search, move, depth, 0, alpha, WIN, True, space)
                alpha = max(alpha, score)
        if abs(alpha) > SURE:
            break
    return 0
