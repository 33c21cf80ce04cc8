"""Where the engine's searches start: for a good move, and for short wins."""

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
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, qsort
from libc.string cimport memset
from naughts._native.position cimport Position

from contextlib import suppress

from naughts._pure.core.budget import OutOfNodesError
from naughts._pure.engine.parameters import WEIGHTS as _WEIGHTS

cdef double GRACE = 0.03
cdef Ratings RATINGS
rate_all(&RATINGS, _WEIGHTS)


cdef class _Memory:
    """All that one call needs. Most of it is never touched, and so costs nothing."""

    cdef Search *search
    cdef Grid *grid
    cdef int64_t *space

    def __init__(self, Position position not None, uint64_t key, size_t slots):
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
        memset(self.search.history, 0, sizeof(self.search.history))
        self.grid = &self.search.grid
        self.grid.ratings = &RATINGS
        set_up(self.grid, position, key)

    def __dealloc__(self):
        if self.search:
            free(self.search.table)
        free(self.search)
        free(self.space)


cdef int descending(const void *a, const void *b) noexcept nogil:
    cdef int64_t x = (<const int64_t *>a)[0], y = (<const int64_t *>b)[0]
    return (x < y) - (x > y)


cdef Moves first_moves(Grid *grid, int64_t *space) noexcept:
    cdef Moves moves = sensible_moves(grid, space)
    cdef int i
    if not count(moves):
        moves = theirs(grid, FORKS, space)
    for i in range(count(moves)):
        space[i] += promise(grid, cell_of(space[i])) * (1LL << LUCK_BITS)
    qsort(space, count(moves), sizeof(int64_t), descending)
    return moves


cdef tuple holding_out(Grid *grid, Moves moves):
    cdef int i, move, length, best = cell_of(moves.first[0]), longest = 0
    for i in range(count(moves)):
        move = cell_of(moves.first[i])
        try:
            length = short_game(grid, move, moves.end)
        except TimeoutError:
            return move, 0
        if not length or length % 2:
            return move, 0
        if length > longest:
            best, longest = move, length
    return best, longest


def find_move(
    Position position not None,
    uint64_t key,
    size_t slots,
    int64_t max_nodes,
    double deadline,
):
    cdef _Memory memory = _Memory(position, key, slots)
    cdef Grid *grid = memory.grid
    cdef Moves moves
    cdef int length, win
    with suppress(TimeoutError):
        allow(grid, INT64_MAX, deadline + GRACE)
        for length in range(1, SHORT + 1):
            if (win := short_win(grid, length, memory.space)) != NO_CELL:
                return win, 2 * length - 1

    allow(grid, max_nodes, deadline)
    moves = first_moves(grid, memory.space)
    if not count(moves):
        return None, 0
    if count(moves) > 1:
        with suppress(OutOfNodesError, TimeoutError), nogil:
            improve(memory.search, moves)
    allow(grid, INT64_MAX, deadline + GRACE)
    return holding_out(grid, moves)


def short_games(Position position not None, list cells, double deadline):
    cdef _Memory memory = _Memory(position, 0, 1)
    cdef int cell, length
    lengths = {}
    allow(memory.grid, INT64_MAX, deadline)
    with suppress(TimeoutError):
        for cell in cells:
            with nogil:
                length = short_game(memory.grid, cell, memory.space)
            if length:
                lengths[cell] = length
    return lengths
