# Wins that leave the other side no choice, or almost none.
# Each function may use the memory from `space` on, for its lists of moves.


cdef enum:
    SHORT = 3
    UNKNOWN = -1
    IDLE_COST = MOVE
    JUMP_COST = 2 * MOVE


cdef inline int short_win(Grid *grid, int moves, int64_t *space) except -2 nogil:
    cdef Moves cells = mine(grid, WINS, space)
    cdef int cell
    cdef bint wins
    if count(cells):
        return take_best(&cells)
    cells = theirs(grid, WINS, space)
    if moves == 1 or count(cells) > 1:
        return NO_CELL
    if not count(cells):
        cells = mine(grid, FORKS if moves == 2 else PREPARES, space)
    while count(cells):
        cell = take_best(&cells)
        play(grid, cell)
        wins = must_lose(grid, moves - 1, cells.end)
        undo(grid)
        if wins:
            return cell
    return NO_CELL


cdef inline bint must_lose(Grid *grid, int moves, int64_t *space) except -1 nogil:
    cdef Moves replies = theirs(grid, WINS, space)
    cdef int i
    cdef bint holds
    if has(grid, grid.mover, WINS):
        return False
    if count(replies) > 1:
        return True
    if moves == 1 or not (count(replies) or is_pressed(grid)):
        return False
    replies = sensible_moves(grid, space)
    for i in range(count(replies)):
        play(grid, cell_of(replies.first[i]))
        holds = short_win(grid, moves, replies.end) == NO_CELL
        undo(grid)
        if holds:
            return False
    return True


cdef inline int short_game(Grid *grid, int cell, int64_t *space) except -1 nogil:
    cdef int moves, length = 0
    if is_kind(grid, grid.mover, cell, WINS):
        return 1
    play(grid, cell)
    for moves in range(1, SHORT + 1):
        if short_win(grid, moves, space) != NO_CELL:
            length = 2 * moves
        elif moves < SHORT and must_lose(grid, moves, space):
            length = 2 * moves + 1
        if length:
            break
    undo(grid)
    return length


cdef inline int vcf(
    Grid *grid, Table *table, int depth, int last, int64_t *space
) except -2 nogil:
    cdef Moves cells = theirs(grid, WINS, space)
    cdef int i, cell, left, moves, me = grid.mover, result = 0 if depth else UNKNOWN
    cdef bint is_forced = count(cells)
    cdef Entry *known = find(table, ~grid.now.hash) if depth else NULL
    if has(grid, me, WINS):
        return 1
    if is_forced:
        cell = cell_of(cells.first[0])
        if count(cells) > 1 or not is_kind(grid, me, cell, THREATENS):
            return 0
    if is_kind(grid, me, cell, FORKS) if is_forced else has(grid, me, FORKS):
        return 3
    if grid.now + 2 > grid.frames + MAX_TRIED:
        return 0
    if known and (known.depth >= depth or not known.score):
        return known.score
    if not is_forced:
        cells = mine(grid, THREATENS if depth else PRESSES, space)
    for i in range(count(cells)):
        cell, left, moves = cell_of(cells.first[i]), depth, UNKNOWN
        if not is_forced:
            left -= IDLE_COST * (not is_kind(grid, me, cell, PRESSES))
            left -= JUMP_COST * (last != NO_CELL and direction(grid, cell, last) < 0)
        if left >= 0:
            play(grid, cell)
            play(grid, cell_of(theirs(grid, WINS, cells.end).first[0]))
            moves = vcf(grid, table, left, cell, cells.end)
            undo(grid)
            undo(grid)
        if moves > 0:
            keep(table, grid.now.hash, WIN - moves - 2, AT_LEAST, depth, cell)
            return moves + 2
        result = min(result, moves)
    if depth:
        keep(table, ~grid.now.hash, result, 0, depth, NO_CELL)
    return result
