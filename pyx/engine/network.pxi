# The network's view of a grid. Its totals follow the grid's changes, but only as far as
# a position that is asked about: many are settled by the rules alone.


cdef enum:
    MAX_ESTIMATE = 20_000
    CERTAIN = 1 << 16
    DRAW_HANDICAP = 1280
    MAX_DRAW = 384
    BLUR = 512


cdef inline int log2_of(int number) noexcept nogil:
    cdef int whole = 0
    while number >> whole > 1:
        whole += 1
    return 16 * whole + (<long long>number * 16 >> whole) - 16


cdef inline int log_of_sum(int a, int b) noexcept nogil:
    cdef int overlap = max(BLUR - abs(a - b), 0)
    return max(a, b) + overlap * overlap // (4 * BLUR)


cdef inline int estimate_of(Judge *judge, Grid *grid) noexcept nogil:
    cdef Totals *totals = &grid.totals[grid.now - grid.frames]
    cdef Frame *known = grid.now
    cdef int score, lead, draw
    while known > grid.frames and not known.is_summed:
        known -= 1
    if known.is_summed:
        totals[0] = grid.totals[known - grid.frames]
        simd.add_changes(judge.net, known.changes_end, grid.now.changes_end, totals)
    else:
        memset(totals, 0, sizeof(Totals))
        simd.add_changes(judge.net, grid.changes, grid.now.changes_end, totals)
    grid.now.is_summed = True
    simd.weigh(judge, totals, grid.mover)
    lead, draw = judge.lead >> 1, min(judge.draw - DRAW_HANDICAP, <int>MAX_DRAW)
    score = log_of_sum(lead, draw) - log_of_sum(-lead, draw)
    return max(-MAX_ESTIMATE, min(score, <int>MAX_ESTIMATE))


cdef inline void add_surprises(
    Judge *judge, const Grid *grid, Moves moves, Moves promising
) noexcept nogil:
    """Take each from its move's merit. The latest estimate must be of this position."""
    cdef int32_t *ratings = judge.ratings
    cdef int i, gap, least, top, total = 0, n = count(moves)
    simd.rate_moves(judge, grid.mover, moves, promising)
    top = ratings[0]
    for i in range(n):
        top = max(top, ratings[i])
    for i in range(n):
        gap = top - ratings[i]
        total += CERTAIN // 32 * (32 - (gap & 15)) >> min(gap >> 4, 31)
    least = log2_of(total) - log2_of(CERTAIN)
    for i in range(n):
        moves.first[i] -= (top - ratings[i] + least) * (1LL << LUCK_BITS)
