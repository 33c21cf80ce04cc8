# Blocks of games between simple strategies, by any of the methods.
#
# The methods in vectors are in simd/kernels/, and need only the position laid out.

from naughts._shared.blocks import METHODS


cdef enum:  # In the order of METHODS.
    CLASSIC
    BISECTION
    LOCKSTEP
    SHUFFLE
    WINDOWS


cdef struct Run:  # Scratch vectors follow it.
    int method
    int skills[2]  # The side to move comes first.
    uint64_t key
    Board board
    Record record
    uint64_t wins[MAX_CELLS + 2]  # They are read in pairs.
    Layout layout
    Game game
    Game start


cdef Run *new_run(Board grid, str method, uint64_t key) except NULL:
    cdef int number = METHODS.index(method)
    cdef size_t scratch = (SCRATCH_VECTORS * grid.size + 1) * WIDEST_VECTOR
    cdef Run *run = <Run *>malloc(sizeof(Run) + scratch)
    if not run:
        raise MemoryError
    run.method, run.key, run.board, run.record.moves = number, key, grid, NULL
    return run


cdef void begin(Run *run, const int *skills) noexcept nogil:
    """Get ready for the run's board, given X's skill and O's."""
    cdef int mover = lead_on(run.board)
    run.skills = [skills[mover], skills[1 - mover]]
    memset(run.wins, 0, (run.board.size + 2) * sizeof(uint64_t))
    if run.method != WINDOWS:
        lay_out(&run.layout, run.board)


cdef void play_block(Run *run, uint64_t block, Py_ssize_t games) noexcept nogil:
    cdef Layout *layout = &run.layout
    cdef Record *record = &run.record
    cdef uint64_t key = run.key
    cdef uint64_t *wins = run.wins
    if run.method == CLASSIC:
        play_classic(key, block, games, wins)
    elif run.method == BISECTION:
        simd.play_bisected(layout, key, block, games, aligned(run + 1), wins)
    elif run.method == LOCKSTEP:
        simd.play_in_lockstep(layout, run.skills, key, block, games, record, wins)
    elif run.method == SHUFFLE:
        simd.play_shuffled(layout, key, block, games, record, wins)
    else:
        load(&run.game, run.board, run.skills)
        play_by_windows(&run.game, &run.start, key, block, games, record, wins)


def play_blocks(
    Position start not None,
    str method,
    tuple skills not None,
    uint64_t key,
    uint64_t first_block,
    Py_ssize_t block_size,
    Py_ssize_t games,
    tuple record=None,
):
    cdef int8_t marks[MAX_CELLS]
    cdef int[2] skill_of = skills
    cdef _Shape shape = shape_of(start)
    cdef Run *run = new_run(board_of(start, marks), method, key)
    run.game.windows, run.record = shape.windows, record_in(record, start)
    try:
        with nogil:
            begin(run, skill_of)
            while games:
                play_block(run, first_block, min(games, block_size))
                games -= min(games, block_size)
                first_block += 1
        return [run.wins[move] for move in range(start.open_count + 1)]
    finally:
        free(run)


def play_from_each(
    Position grid not None,
    marks,
    str method,
    tuple skills not None,
    uint64_t key,
    uint64_t first_block,
    Py_ssize_t games,
    counts,
):
    cdef int[2] skill_of = skills
    cdef int64_t *row = <int64_t *>items_of(counts)
    cdef uint64_t block, stop = first_block + len(counts) // 3
    cdef _Shape shape = shape_of(grid)
    cdef Run *run = new_run(board_at(grid, items_of(marks)), method, key)
    cdef int move, mover
    run.game.windows = shape.windows
    with nogil:
        for block in range(first_block, stop):
            begin(run, skill_of)
            play_block(run, block, games)
            mover = lead_on(run.board)
            for move in range(1, run.board.size + 1, 2):
                row[mover] += run.wins[move]
                row[1 - mover] += run.wins[move + 1]
            row[2] = games - row[0] - row[1]
            run.board.marks += run.board.size
            row += 3
    free(run)
