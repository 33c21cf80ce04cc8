# The engine's search. The mirror explains the method.


cdef enum:
    FAILED = 99_999  # Not a score: an exception is on its way.
    MAX_PLY = 64  # Each takes a list of moves, of the MAX_TRIED that have room.
    HASTENING = 6
    HISTORY_BITS = 10
    MAX_HISTORY = 1 << HISTORY_BITS
    MAX_SHARE = MAX_HISTORY // 4
    RATIO_BITS = 6


cdef struct Margins:  # Filled by name from _shared/parameters.py.
    int quiet_cost
    int threat_cost
    int defence_cost
    int delay_cost
    int futility
    int futility_growth
    int no_favourite_cut
    int late_cut
    int late_cut_growth
    int late_limit
    int late_limit_growth
    int expected_doubt
    int killer_bonus
    int history_bonus
    int history_rate
    int aspiration
    int aspiration_factor
    int aspiration_start


cdef struct Search:
    Judge judge  # First, so that it is aligned for vectors.
    Grid grid
    Margins margins
    Table *table
    Moves among  # The only first moves to try, unless there are none.
    int move
    int score
    int killers[MAX_PLY]  # Each plus one, so that none is 0.
    int history[MAX_CELLS][2][2]  # By cell, mover, and whether that is pressed.


cdef inline bint settles(int score, int bounds, int alpha, int beta) noexcept nogil:
    if bounds == AT_LEAST:
        return score >= beta
    return score <= alpha if bounds == AT_MOST else True


cdef inline int grown(int margin, int growth, int depth) noexcept nogil:
    return margin + growth * max(depth, 0) // MOVE


cdef inline int ply_of(const Grid *grid) noexcept nogil:
    return grid.now - grid.frames


cdef inline Moves rated_moves(
    Search *search, int favourite, bint needs_proof, int64_t *space
) noexcept nogil:
    """All but the favourite. A move's merit is minus its doubt."""
    cdef Grid *grid = &search.grid
    cdef const Margins *margins = &search.margins
    cdef int i, move, ply = ply_of(grid), pressed = is_pressed(grid)
    cdef int64_t bonus
    cdef Moves promising = either(grid, 0, 1, PROMISES, space), moves = promising
    cdef Moves rest = Moves(space, space)
    if not ply and count(search.among):
        moves = copy_of(grid, search.among, promising.end)
    elif not ply or pressed or needs_proof or not count(promising):
        moves = sensible_moves(grid, promising.end)
    if favourite != NO_CELL:  # Its search left the judge at another position.
        estimate_of(&search.judge, grid)
    if count(moves):
        add_surprises(&search.judge, grid, moves, promising)
    for i in range(count(moves)):
        move = cell_of(moves.first[i])
        bonus = margins.history_bonus * search.history[move][grid.mover][pressed]
        bonus >>= HISTORY_BITS
        bonus += margins.killer_bonus * (move + 1 == search.killers[ply])
        rest.end[0] = moves.first[i] + bonus * (1 << LUCK_BITS)
        rest.end += move != favourite
    return rest


cdef inline void learn(Search *search, Moves tried, int depth) noexcept nogil:
    """The last move tried is the refutation."""
    cdef const Grid *grid = &search.grid
    cdef int *history
    cdef int i, goal
    cdef int share = min(search.margins.history_rate * max(depth, 1) // MOVE, MAX_SHARE)
    search.killers[ply_of(grid)] = cell_of((tried.end - 1)[0]) + 1
    for i in range(count(tried)):
        history = &search.history[cell_of(tried.first[i])][grid.mover][is_pressed(grid)]
        goal = MAX_HISTORY if i == count(tried) - 1 else -MAX_HISTORY
        history[0] += (goal - history[0]) * share >> HISTORY_BITS


cdef inline int cost_of(const Search *search, int move) noexcept nogil:
    cdef const Grid *grid = &search.grid
    if is_pressed(grid):
        if is_kind(grid, 1 - grid.mover, move, THREATENS):
            return search.margins.defence_cost
        return search.margins.delay_cost
    if is_kind(grid, grid.mover, move, THREATENS):
        return search.margins.threat_cost
    return search.margins.quiet_cost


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
    cdef uint64_t hash = search.grid.now.hash ^ hash_of(search.grid.mover, move)
    cdef int score = alpha
    prefetch(bucket_for(search.table, hash))
    play(&search.grid, move)
    if not is_first:
        score = -score_of(search, depth - cut, -alpha - 1, -alpha, space)
        if score > alpha and cut and depth > 0:
            score = -score_of(search, depth, -alpha - 1, -alpha, space)
    if is_first or alpha < score < beta:
        score = -score_of(search, depth, -beta, -alpha, space)
    undo(&search.grid)
    return score


cdef inline int confirm_loss(
    Search *search, int score, int depth, int64_t *space
) except FAILED nogil:
    cdef Moves idle = idle_cells(&search.grid, space)
    cdef int i, cell, after
    for i in range(count(idle)):
        cell = cell_of(idle.first[i])
        after = try_move(search, cell, depth, 0, -SURE - 1, -SURE, True, idle.end)
        score = max(score, after)
        if score >= -SURE:
            return -SURE
    return score


cdef inline int best_of(
    Search *search, int depth, int alpha, int beta, int *favourite, int64_t *space
) except FAILED nogil:
    cdef Grid *grid = &search.grid
    cdef const Margins *margins = &search.margins
    cdef int move, doubt, score, left, cut, best = -WIN
    cdef int limit = grown(margins.late_limit, margins.late_limit_growth, depth)
    cdef int doublings = log2_of(max(depth, 0) // MOVE + 1)
    cdef int slope = grown(margins.late_cut, margins.late_cut_growth, doublings)
    cdef int share = margins.expected_doubt if beta > alpha + 1 else 1 << RATIO_BITS
    cdef bint is_root = grid.now == grid.frames, needs_proof = alpha < -SURE
    cdef int64_t *rest = space + (favourite[0] != NO_CELL)
    cdef Moves moves = Moves(space, rest)  # Those tried stay, from `space` on.
    space[0] = favourite[0]
    while True:
        if moves.first == rest:
            moves = rated_moves(search, favourite[0], needs_proof, rest)
        if not count(moves):
            break
        move = take_best(&moves)
        doubt = max(-((moves.first - 1)[0] >> LUCK_BITS), 0) * share >> RATIO_BITS
        if best > -SURE and doubt > limit:
            break
        left, cut = depth - cost_of(search, move), slope * doubt >> RATIO_BITS
        score = try_move(search, move, left, cut, alpha, beta, best == -WIN, moves.end)
        best = max(best, score)
        if score > alpha:
            alpha, favourite[0] = score, move
            if is_root:
                search.move = move
                search.score = score if score >= -SURE else search.score
        if score >= beta:
            learn(search, Moves(space, moves.first), depth)
            return best
    if best == -WIN:
        return ply_of(grid) + 4 - WIN if is_pressed(grid) else 0
    if best >= -SURE or is_pressed(grid) or is_root and count(search.among):
        return best
    return confirm_loss(search, best, depth, space) if needs_proof else -SURE


cdef inline int score_of(
    Search *search, int depth, int alpha, int beta, int64_t *space
) except FAILED nogil:
    cdef Grid *grid = &search.grid
    cdef const Margins *margins = &search.margins
    cdef int score, estimate, bounds, moves, favourite = NO_CELL, ply = ply_of(grid)
    cdef Moves threats = theirs(grid, WINS, space)
    cdef Entry *entry
    # 1. The rules.
    if has(grid, grid.mover, WINS):
        return WIN - ply - 1
    if count(threats) > 1:
        return ply + 2 - WIN
    if not grid.open_count:
        return 0
    if ply >= MAX_PLY:
        return estimate_of(&search.judge, grid)

    # 2. Forced moves.
    if count(threats):
        return try_move(search, cell_of(space[0]), depth, 0, alpha, beta, True, space)
    if has(grid, grid.mover, FORKS):
        return WIN - ply - 3

    # 3. Mate distance pruning.
    if alpha >= WIN - ply - 5:
        return alpha

    # 4. The transposition table.
    if entry := find(search.table, grid.now.hash):
        score, favourite = sooner(entry.score, -ply), entry.move
        if is_proved(score, entry.bounds) and alpha < SURE and beta > -SURE:
            return score
        if entry.depth >= depth or is_proved(score, entry.bounds):
            if settles(score, entry.bounds, alpha, beta):
                return score

    # 5. Quiescence, by VCF.
    estimate = estimate_of(&search.judge, grid)
    if estimate < beta and (moves := vcf(grid, search.table, 0, NO_CELL, space)) > 0:
        return WIN - ply - moves
    if depth <= 0:
        return estimate

    # 6. Futility pruning.
    if beta == alpha + 1 and abs(beta) < SURE and not is_pressed(grid):
        if estimate - grown(margins.futility, margins.futility_growth, depth) >= beta:
            return estimate

    # 7. Internal iterative reduction.
    if favourite == NO_CELL and depth >= MOVE:
        depth -= margins.no_favourite_cut

    # 8. The moves.
    score = best_of(search, depth, alpha, beta, &favourite, space)
    bounds = (score > alpha) * AT_LEAST | (score < beta) * AT_MOST
    keep(search.table, grid.now.hash, sooner(score, ply), bounds, depth, favourite)
    return score


cdef inline int aspire(
    Search *search, int depth, int width, int64_t *space
) except FAILED nogil:
    cdef int alpha = max(search.score - width, -WIN)
    cdef int beta = min(search.score + width, <int>WIN)
    cdef int favourite, score
    while True:
        favourite = search.move
        score = best_of(search, depth, alpha, beta, &favourite, space)
        width = min(width * search.margins.aspiration_factor, 2 * WIN)
        if score <= alpha:
            alpha = max(score - width, -WIN)
        elif score >= beta:
            beta = min(score + width, <int>WIN)
        else:
            return score


cdef inline void keep_root(Search *search, int bounds, int depth) noexcept nogil:
    cdef uint64_t hash = search.grid.now.hash
    if not count(search.among):
        keep(search.table, hash, search.score, bounds, depth, search.move)


cdef inline int deepen(Search *search, int64_t *space) except -1 nogil:
    cdef const Margins *margins = &search.margins
    cdef int plies, width, favourite, more
    for plies in range(1, <int>MAX_PLY):
        if abs(search.score) > SURE:
            break
        width = margins.aspiration if plies >= margins.aspiration_start else 2 * WIN
        search.score = aspire(search, plies * MOVE, width, space)
        keep_root(search, AT_LEAST | AT_MOST, plies * MOVE)
    for more in range(HASTENING):
        if SURE < search.score < WIN - 2 * SHORT - 1:
            favourite = search.move
            best_of(search, (plies + more) * MOVE, search.score, WIN, &favourite, space)
            keep_root(search, AT_LEAST, plies * MOVE)
    return 0
