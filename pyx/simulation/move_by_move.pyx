"""Blocks of random games, played move by move.

Each player has a word for every row, column and diagonal. A move sets a bit in
four of them, and a table says whether 16 bits around that one hold a run.
"""

from core.stream cimport Stream, below, seed
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset
from naughts._native.position cimport Position, mover_of
from simd cimport MAX_CELLS, WORDS, Record, Twister, import_simd, simd
from simulation.record cimport end_game, record_in

import_simd()


cdef enum:
    MAX_WORDS = 2 * (64 + 64 + 127 + 127)
    VIEW = 16  # The bits around a move that the table is asked about.
    VISIBLE_RUN = VIEW // 2  # The longest run through a move that a view must show.


cdef struct Cell:
    uint64_t col_bit  # Its bit in its row's word.
    uint64_t row_bit  # Its bit in the other three.
    uint16_t words[4]  # The mover's; the other player's are one further on.
    uint16_t number
    uint8_t col_view
    uint8_t row_view


cdef struct Game:
    int k
    Py_ssize_t open_count
    Py_ssize_t word_count
    Record record
    Stream stream
    uint64_t start[MAX_WORDS]
    uint64_t words[MAX_WORDS]
    uint8_t has_run[1 << VIEW]
    uint64_t wins[MAX_CELLS + 1]
    const Cell *shuffled[MAX_CELLS]
    Cell open[MAX_CELLS]


cdef inline uint64_t mark(uint64_t *word, uint64_t bit) noexcept nogil:
    word[0] |= bit
    return word[0]


cdef inline bint place(
    const Game *game, uint64_t *words, const Cell *cell, const bint wide
) noexcept nogil:
    """Mark the cell's four rays, and return whether a view shows a run."""
    cdef uint64_t row_bit = cell.row_bit
    cdef uint64_t a = mark(words + cell.words[0], cell.col_bit)
    cdef uint64_t b = mark(words + cell.words[1], row_bit)
    cdef uint64_t c = mark(words + cell.words[2], row_bit)
    cdef uint64_t d = mark(words + cell.words[3], row_bit)
    if wide:
        a, b = <uint16_t>(a >> cell.col_view), <uint16_t>(b >> cell.row_view)
        c, d = <uint16_t>(c >> cell.row_view), <uint16_t>(d >> cell.row_view)
    return game.has_run[a] | game.has_run[b] | game.has_run[c] | game.has_run[d]


cdef bint has_long_run(const uint64_t *words, const Cell *cell, int k) noexcept nogil:
    cdef uint64_t word
    cdef int ray
    for ray in range(4):
        word = words[cell.words[ray]]
        for _ in range(k - 1):
            word &= word >> 1
        if word:
            return True
    return False


cdef inline void write_game(Game *game, Py_ssize_t won_on) noexcept nogil:
    cdef Py_ssize_t move, count = game.open_count
    for move in range(won_on or count):
        game.record.moves[move] = game.shuffled[count - 1 - move].number
    end_game(&game.record, count, won_on)


cdef inline void play_block(
    Game *game, Py_ssize_t games, const bint wide
) noexcept nogil:
    """`wide` is a constant, so a grid that fits the view pays for no shifts."""
    cdef const uint32_t *cursor = game.stream.words + WORDS
    cdef const Cell *cell
    cdef uint64_t *words
    cdef Py_ssize_t remaining, pick, player, won_on
    for pick in range(game.open_count):
        game.shuffled[pick] = &game.open[pick]
    for _ in range(games):
        memcpy(game.words, game.start, game.word_count * sizeof(uint64_t))
        player = won_on = 0
        for remaining in range(game.open_count, 0, -1):
            pick = below(&game.stream, &cursor, remaining)
            cell = game.shuffled[pick]
            game.shuffled[pick] = game.shuffled[remaining - 1]
            game.shuffled[remaining - 1] = cell
            words = game.words + player
            player ^= 1
            if place(game, words, cell, wide):
                if game.k <= VISIBLE_RUN or has_long_run(words, cell, game.k):
                    won_on = game.open_count - remaining + 1
                    game.wins[won_on] += 1
                    break
        if game.record.moves:
            write_game(game, won_on)


cdef void tabulate_runs(uint8_t *has_run, int run, int bits) noexcept nogil:
    """A new top bit changes only those entries in which it ends a run."""
    cdef size_t size
    cdef int top
    has_run[0] = False
    for top in range(bits):
        size = <size_t>1 << top
        memcpy(has_run + size, has_run, size)
        if top + 1 >= run:
            memset(has_run + 2 * size - (size >> run - 1), True, size >> run - 1)


cdef void set_up(Game *game, Position position) noexcept:
    cdef int rows = position.rows, cols = position.cols, k = position.k
    cdef int row, col, diagonals = rows + cols - 1
    cdef int bits = min(max(rows, cols), <int>VIEW)
    cdef const char *marks = position.cells
    cdef char owner, mover = mover_of(position)
    cdef Cell cell
    game.k, game.open_count = k, 0
    game.word_count = 2 * (rows + cols + 2 * diagonals)
    memset(game.start, 0, game.word_count * sizeof(uint64_t))
    memset(game.wins, 0, (rows * cols + 1) * sizeof(uint64_t))
    tabulate_runs(game.has_run, min(k, <int>VISIBLE_RUN), bits)
    for row in range(rows):
        for col in range(cols):
            cell.col_bit, cell.col_view = 1ULL << col, max(col - VISIBLE_RUN, 0)
            cell.row_bit, cell.row_view = 1ULL << row, max(row - VISIBLE_RUN, 0)
            cell.words[0] = 2 * row
            cell.words[1] = 2 * (rows + col)
            cell.words[2] = 2 * (rows + cols + row + col)
            cell.words[3] = 2 * (rows + cols + diagonals + row + cols - 1 - col)
            cell.number = row * cols + col
            owner = marks[cell.number]
            if owner == b"-":
                game.open[game.open_count] = cell
                game.open_count += 1
            else:
                place(game, game.start + (owner != mover), &cell, True)


def play_grid(
    Position position not None,
    uint64_t key,
    uint64_t first_block,
    Py_ssize_t block_size,
    Py_ssize_t games,
    tuple record=None,
):
    cdef Game *game = <Game *>malloc(sizeof(Game))
    if not game:
        raise MemoryError
    try:
        set_up(game, position)
        game.record = record_in(record, position)
        with nogil:
            while games:
                seed(&game.stream.twister, key, first_block)
                if max(position.rows, position.cols) > VIEW:
                    play_block(game, min(games, block_size), True)
                else:
                    play_block(game, min(games, block_size), False)
                games -= min(games, block_size)
                first_block += 1
        return [game.wins[move] for move in range(game.open_count + 1)]
    finally:
        free(game)


def play_classic(
    uint64_t key, uint64_t first_block, Py_ssize_t block_size, Py_ssize_t games
):
    cdef Twister twister
    cdef uint64_t outlasted[10]
    memset(outlasted, 0, sizeof(outlasted))
    with nogil:
        while games:
            seed(&twister, key, first_block)
            simd.play_random(&twister, min(games, block_size), outlasted)
            games -= min(games, block_size)
            first_block += 1
    return [0] + [outlasted[move - 1] - outlasted[move] for move in range(1, 10)]
