# Where the engine's searches start: for a good move, and for short wins.
#
# A spent budget jumps back to the latest setjmp. An exception would take the GIL in
# every frame that it left, and so hold up the searches of other threads.

from libc.math cimport INFINITY

from functools import lru_cache

from naughts._shared.stopping import Stopped


cdef double GRACE = 0.03
cdef int64_t FEW_NODES = 1_000, MAX_FOURS_NODES = 50_000
cdef Tables TABLES
fill_kinds(&TABLES)


cdef struct Choice:
    int move
    int length


cdef class _Memory:
    """All that one call needs. Most of it is never touched, and so costs nothing."""

    cdef void *memory
    cdef Search *search
    cdef Grid *grid
    cdef int64_t *space

    def __init__(self, Position position not None):
        cdef size_t cells = position.rows * position.cols
        cdef size_t space = (MAX_TRIED + 2) * cells * sizeof(int64_t)
        self.memory = malloc(WIDEST_VECTOR + sizeof(Search) + space)
        if not self.memory:
            raise MemoryError
        self.search = <Search *>aligned(self.memory)
        self.space = <int64_t *>(self.search + 1)
        self.grid = &self.search.grid
        self.grid.tables = &TABLES
        memset(self.search.killers, 0, sizeof(self.search.killers))
        memset(self.search.history, 0, cells * sizeof(self.search.history[0]))

    def __dealloc__(self):
        free(self.memory)


cdef int descending(const void *a, const void *b) noexcept nogil:
    cdef int64_t x = (<const int64_t *>a)[0], y = (<const int64_t *>b)[0]
    return (x < y) - (x > y)


cdef void rank(Search *search, Moves moves) noexcept nogil:
    """Sort by the network. Its choice, or the table's, stands until the search's."""
    cdef Moves promising = either(&search.grid, 0, 1, PROMISES, moves.end)
    search.score = estimate_of(&search.judge, &search.grid)
    add_surprises(&search.judge, &search.grid, moves, promising)
    qsort(moves.first, count(moves), sizeof(int64_t), descending)
    search.move = cell_of(moves.first[0])
    recall(search, moves)


cdef void recall(Search *search, Moves moves) noexcept nogil:
    cdef const Entry *entry = find(search.table, search.grid.now.hash)
    cdef int i
    for i in range(count(moves) if entry else 0):
        if cell_of(moves.first[i]) == entry.move:
            search.move = entry.move
            if entry.score > 0 and is_proved(entry.score, entry.bounds):
                search.score = entry.score


cdef int find_short_win(Grid *grid, int64_t *space, Choice *choice) except -1 nogil:
    cdef int moves, win
    if setjmp(grid.escape):
        return 0
    for moves in range(1, SHORT + 1):
        if (win := short_win(grid, moves, space)) != NO_CELL:
            choice[0] = Choice(win, 2 * moves - 1)
            break
    return 0


cdef int seek_fours(Search *search, Budget *budget, int64_t *space) except -1 nogil:
    cdef int64_t nodes = min((budget.max_nodes - FEW_NODES) // 2, MAX_FOURS_NODES)
    if nodes <= 0 or search.score > SURE:
        return 0
    allow(&search.grid, nodes, (monotonic() + budget.deadline) / 2)
    if setjmp(search.grid.escape):
        return 0
    cdef int depth = 0  # After setjmp, or gcc warns that the jump may clobber it.
    while vcf(&search.grid, search.table, depth, NO_CELL, space) == UNKNOWN:
        depth += MOVE
    return 0


cdef int deepen_in_budget(Search *search, Budget *budget, Moves moves) except -1 nogil:
    allow(&search.grid, budget.max_nodes - search.grid.budget.nodes, budget.deadline)
    recall(search, moves)
    if setjmp(search.grid.escape):
        return 0
    return deepen(search, moves.end)


cdef int short_game_in_time(Grid *grid, int cell, int64_t *space) except -1 nogil:
    if setjmp(grid.escape):
        return 0
    return short_game(grid, cell, space)


cdef int hold_out(Search *search, Moves moves, Choice *choice) except -1 nogil:
    cdef int i, move, length
    for i in range(-1, count(moves)):  # The search's choice comes first.
        move = search.move if i < 0 else cell_of(moves.first[i])
        length = short_game_in_time(&search.grid, move, moves.end)
        if not length or length % 2:
            choice[0] = Choice(move, length)
            break
        if length > choice.length:
            choice[0] = Choice(move, length)
    return 0


cdef class _Weights:
    """In 16 bits, since to widen a row at each use would cost more than to add it."""

    cdef bytearray memory
    cdef Network *net

    def __init__(self, bytes weights not None):
        cdef const signed char *narrow = <const signed char *><const char *>weights
        cdef size_t i, size = sizeof(Network) // sizeof(int16_t)
        if <size_t>len(weights) != size:
            raise ValueError("the engine's weights are damaged")
        self.memory = bytearray(sizeof(Network) + WIDEST_VECTOR)
        self.net = <Network *>aligned(<char *>self.memory)
        for i in range(size):
            (<int16_t *>self.net)[i] = narrow[i]


cdef object widened = lru_cache(1)(_Weights)


cdef class Searcher:
    cdef _Weights weights
    cdef Margins margins
    cdef void *memory
    cdef Table table

    def __init__(self, bytes weights not None, margins, size_t slots):
        self.weights, self.margins = widened(weights), margins._asdict()
        self.memory = calloc(slots + 2 * BUCKET, sizeof(Entry))
        if not self.memory:
            raise MemoryError
        self.table.entries = <Entry *>aligned(self.memory)
        self.table.buckets = (slots + BUCKET - 1) // BUCKET

    def __dealloc__(self):
        free(self.memory)

    def find_move(self, Position position not None, uint64_t key, limit, among=()):
        cdef Budget budget = budget_for(limit)
        cdef _Memory memory = _Memory(position)
        cdef Search *search = memory.search
        cdef Grid *grid = memory.grid
        cdef Choice choice = Choice(NO_CELL, 0)
        cdef bint is_searched = False
        cdef Moves moves = Moves(memory.space, memory.space)
        search.judge.net, search.judge.views = self.weights.net, grid.views
        search.judge.rows, search.judge.cols = position.rows, position.cols
        search.margins = self.margins
        search.table = &self.table
        self.table.age += 1
        for cell in among:
            moves.end[0] = cell
            moves.end += 1
        try:
            with nogil:
                set_up(grid, position, key)
                search.among = copy_of(grid, moves, memory.space)
                allow(grid, NO_NODE_LIMIT, budget.deadline + GRACE)
                if not count(search.among):
                    find_short_win(grid, memory.space, &choice)
                if choice.move == NO_CELL:
                    allow(grid, 0, 0)
                    if not count(moves):
                        moves = sensible_moves(grid, memory.space)
                    is_searched = count(search.among) or count(moves) > 1
                    if not count(moves):
                        moves = theirs(grid, FORKS, memory.space)
                    if count(moves):
                        rank(search, moves)
                        if is_searched:
                            seek_fours(search, &budget, moves.end)
                            deepen_in_budget(search, &budget, moves)
                        allow(grid, NO_NODE_LIMIT, budget.deadline + GRACE)
                        hold_out(search, moves, &choice)
        except Stopped:
            if is_searched:
                allow(grid, 0, 0)
                keep_root(search, 0, 0)
            raise
        return (
            None if choice.move == NO_CELL else choice.move,
            choice.length,
            search.score if is_searched else None,
        )

    def network_inputs(self, Position position not None):
        cdef _Memory memory = _Memory(position)
        cdef Grid *grid = memory.grid
        cdef Table *table = &self.table
        cdef int64_t *space = memory.space
        cdef Moves moves
        cdef int i
        set_up(grid, position, 0)
        allow(grid, NO_NODE_LIMIT, INFINITY)
        if has(grid, 1 - grid.mover, WINS) or vcf(grid, table, 0, NO_CELL, space) > 0:
            return [], b""
        moves = sensible_moves(grid, space)
        rows = [
            (<char *>grid.views[i].patterns[grid.mover])[:4 * sizeof(uint16_t)]
            for i in range(grid.size)
        ]
        return [cell_of(moves.first[i]) for i in range(count(moves))], b"".join(rows)


def short_games(Position position not None, list cells, limit):
    cdef Budget budget = budget_for(limit)
    cdef _Memory memory = _Memory(position)
    cdef int cell, length
    lengths = {}
    set_up(memory.grid, position, 0)
    allow(memory.grid, NO_NODE_LIMIT, budget.deadline)
    for cell in cells:
        with nogil:
            length = short_game_in_time(memory.grid, cell, memory.space)
        if memory.grid.budget.is_late:
            break
        if length:
            lengths[cell] = length
    return lengths
