"""Where the engine's searches start: for a good move, and for short wins.

A spent budget jumps back to the latest setjmp. An exception would take the GIL in every
frame that it left, and so hold up the searches of other threads.
"""

from engine.alpha_beta cimport Entry, Search, improve
from engine.patterns cimport (
    LUCK_BITS,
    MAX_TRIED,
    NO_CELL,
    Grid,
    Moves,
    allow,
    cell_of,
    count,
    promise,
    sensible_moves,
    set_up,
    theirs,
)
from engine.shapes cimport FORKS, Ratings, rate_all
from engine.threat_search cimport SHORT, short_game, short_win
from libc.setjmp cimport setjmp
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, qsort
from libc.string cimport memset
from naughts._native.position cimport Position

from naughts._pure.engine.parameters import WEIGHTS as _WEIGHTS

cdef double GRACE = 0.03
cdef Ratings RATINGS
rate_all(&RATINGS, _WEIGHTS)


cdef struct Choice:
    int move
    int length


cdef class _Memory:
    """All that one call needs. Most of it is never touched, and so costs nothing."""

    cdef Search *search
    cdef Grid *grid
    cdef int64_t *space

    def __init__(self, Position position not None, size_t slots):
        cdef size_t cells = position.rows * position.cols
        self.search = <Search *>malloc(sizeof(Search))
        if not self.search:
            raise MemoryError
        self.search.table = <Entry *>calloc(slots, sizeof(Entry))
        self.search.slots = slots
        self.space = <int64_t *>malloc((MAX_TRIED + 2) * cells * sizeof(int64_t))
        if not (self.search.table and self.space):
            raise MemoryError
        memset(self.search.killers, 0, sizeof(self.search.killers))
        memset(self.search.history[0], 0, cells * sizeof(int))
        memset(self.search.history[1], 0, cells * sizeof(int))
        self.grid = &self.search.grid
        self.grid.ratings = &RATINGS

    def __dealloc__(self):
        if self.search:
            free(self.search.table)
        free(self.search)
        free(self.space)


cdef int descending(const void *a, const void *b) noexcept nogil:
    cdef int64_t x = (<const int64_t *>a)[0], y = (<const int64_t *>b)[0]
    return (x < y) - (x > y)


cdef Moves first_moves(Grid *grid, int64_t *space) noexcept nogil:
    cdef Moves moves = sensible_moves(grid, space)
    cdef int i
    if not count(moves):
        moves = theirs(grid, FORKS, space)
    for i in range(count(moves)):
        space[i] += promise(grid, cell_of(space[i])) * (1LL << LUCK_BITS)
    qsort(space, count(moves), sizeof(int64_t), descending)
    return moves


cdef int find_short_win(Grid *grid, int64_t *space, Choice *choice) except -1 nogil:
    cdef int moves, win
    if setjmp(grid.escape):
        return 0
    for moves in range(1, SHORT + 1):
        if (win := short_win(grid, moves, space)) != NO_CELL:
            choice[0] = Choice(win, 2 * moves - 1)
            break
    return 0


cdef int improve_in_budget(Search *search, const Moves *moves) except -1 nogil:
    if setjmp(search.grid.escape):
        return 0
    return improve(search, moves[0])


cdef int short_game_in_time(Grid *grid, int cell, int64_t *space) except -1 nogil:
    if setjmp(grid.escape):
        return 0
    return short_game(grid, cell, space)


cdef int hold_out(Grid *grid, Moves moves, Choice *choice) except -1 nogil:
    cdef int i, move, length
    for i in range(count(moves)):
        move = cell_of(moves.first[i])
        length = short_game_in_time(grid, move, moves.end)
        if not length or length % 2:
            choice[0] = Choice(move, 0)
            break
        if length > choice.length:
            choice[0] = Choice(move, length)
    return 0


def find_move(
    Position position not None,
    uint64_t key,
    size_t slots,
    int64_t max_nodes,
    double deadline,
):
    cdef _Memory memory = _Memory(position, slots)
    cdef Grid *grid = memory.grid
    cdef Choice choice = Choice(NO_CELL, 0)
    cdef Moves moves
    with nogil:
        set_up(grid, position, key)
        allow(grid, INT64_MAX, deadline + GRACE)
        find_short_win(grid, memory.space, &choice)
        if choice.move == NO_CELL:
            allow(grid, max_nodes, deadline)
            moves = first_moves(grid, memory.space)
            if count(moves) > 1:
                improve_in_budget(memory.search, &moves)
            allow(grid, INT64_MAX, deadline + GRACE)
            hold_out(grid, moves, &choice)
    return None if choice.move == NO_CELL else choice.move, choice.length


def short_games(Position position not None, list cells, double deadline):
    cdef _Memory memory = _Memory(position, 1)
    cdef int cell, length
    lengths = {}
    set_up(memory.grid, position, 0)
    allow(memory.grid, INT64_MAX, deadline)
    for cell in cells:
        with nogil:
            length = short_game_in_time(memory.grid, cell, memory.space)
        if memory.grid.budget.is_late:
            break
        if length:
            lengths[cell] = length
    return lengths
