# Blocks of games between simple strategies, by any of the methods.
#
# All but `windows` are in simd/kernels/, and need only the position laid out.

from naughts._shared.blocks import METHODS

cdef int WINDOWS = METHODS.index("windows")


cdef struct Run:  # Scratch vectors follow it.
    int method
    Board board
    Job job
    Game game
    Game start


cdef Run *new_run(Board grid, str method, uint64_t key) except NULL:
    cdef int number = METHODS.index(method)
    cdef size_t scratch = (SCRATCH_VECTORS * grid.size + 1) * WIDEST_VECTOR
    cdef Run *run = <Run *>malloc(sizeof(Run) + scratch)
    if not run:
        raise MemoryError
    run.method, run.board = number, grid
    run.job.key, run.job.record.moves, run.job.scratch = key, NULL, aligned(run + 1)
    return run


cdef void begin(Run *run, const int *skills) noexcept nogil:
    """Get ready for the run's board, given X's skill and O's."""
    cdef int mover = lead_on(run.board)
    run.job.skills = [skills[mover], skills[1 - mover]]
    memset(run.job.wins, 0, (run.board.size + 2) * sizeof(uint64_t))
    if run.method != WINDOWS:
        lay_out(&run.job.layout, run.board)


cdef void play_block(Run *run, uint64_t block, Py_ssize_t games) noexcept nogil:
    if run.method != WINDOWS:
        simd.methods[run.method](&run.job, block, games)
    else:
        load(&run.game, run.board, run.job.skills)
        play_by_windows(&run.job, block, games, &run.game, &run.start)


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
    run.game.windows, run.job.record = shape.windows, record_in(record, start)
    try:
        with nogil:
            begin(run, skill_of)
            while games:
                play_block(run, first_block, min(games, block_size))
                games -= min(games, block_size)
                first_block += 1
        return [run.job.wins[move] for move in range(start.open_count + 1)]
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
                row[mover] += run.job.wins[move]
                row[1 - mover] += run.job.wins[move + 1]
            row[2] = games - row[0] - row[1]
            run.board.marks += run.board.size
            row += 3
    free(run)
