# One game at a time, on any grid, with hardly any setting up.
#
# Each side has a word for every row, column and diagonal, and shifts find the runs in
# it. Side 0 is X.

from core.bits cimport lowest_index, unlikely
from core.marks cimport Board
from core.sfc64 cimport Dice, roll
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset
from simd cimport BLOCKS_WINS, MAX_CELLS, TAKES_WINS


cdef enum:
    TAKEN = 4  # In a cell's flags. Bits 0 and 1 are set where that side would win.
    DRAWN = 2


cdef struct Game:
    int rows
    int cols
    int k
    int mover
    int open_count
    bint sees_threats  # Random play needs only the lines.
    int threat_counts[2]
    uint64_t words[6 * 64][2]
    uint8_t flags[MAX_CELLS]


cdef inline size_t word_bytes(const Game *game) noexcept nogil:
    return 3 * (game.rows + game.cols) * sizeof(game.words[0])


cdef inline void copy(Game *game, const Game *start) noexcept nogil:
    memcpy(game, start, <char *>start.words - <char *>start + word_bytes(start))
    memcpy(game.flags, start.flags, start.rows * start.cols)


cdef inline void add_threats(
    Game *game, int side, uint64_t word, int row, int col, int down, int across
) noexcept nogil:
    """Note the gaps in a ray's windows. Its bits go by row, unless it is one."""
    cdef uint64_t every = word, all_but_one = ~0ULL, gaps = 0
    cdef int i, r, c, away
    for i in range(1, game.k):
        all_but_one = every | all_but_one & word >> i
        every &= word >> i
    if not unlikely(all_but_one != 0):
        return
    for i in range(game.k):
        gaps |= all_but_one << i & ~word
    while gaps:
        away = lowest_index(gaps) - (row if down else col)
        gaps &= gaps - 1
        r, c = row + away * down, col + away * across
        if r < game.rows and 0 <= c < game.cols:
            if not game.flags[r * game.cols + c] & (TAKEN | 1 << side):
                game.flags[r * game.cols + c] |= 1 << side
                game.threat_counts[side] += 1


cdef inline uint64_t marked(Game *game, int ray, int side, int bit) noexcept nogil:
    game.words[ray][side] |= 1ULL << bit
    return game.words[ray][side]


cdef inline bint place(Game *game, int side, unsigned cell) noexcept nogil:
    """Mark an open cell, and return whether that wins."""
    cdef int row = cell // <unsigned>game.cols, col = cell % <unsigned>game.cols
    cdef int flags = game.flags[cell], span = game.rows + game.cols
    cdef uint64_t a = marked(game, row, side, col)
    cdef uint64_t b = marked(game, game.rows + col, side, row)
    cdef uint64_t c = marked(game, span + row + col, side, row)
    cdef uint64_t d = marked(game, 2 * span + row + game.cols - col, side, row)
    game.flags[cell] = TAKEN
    game.open_count -= 1
    if not game.sees_threats:
        for _ in range(game.k - 1):
            a, b, c, d = a & a >> 1, b & b >> 1, c & c >> 1, d & d >> 1
        return a | b | c | d != 0
    game.threat_counts[0] -= flags & 1
    game.threat_counts[1] -= flags >> 1
    add_threats(game, side, a, row, col, 0, 1)
    add_threats(game, side, b, row, col, 1, 0)
    add_threats(game, side, c, row, col, 1, -1)
    add_threats(game, side, d, row, col, 1, 1)
    return flags >> side & 1


cdef inline void load(Game *game, Board board, bint sees_threats) noexcept nogil:
    cdef int cell
    game.rows, game.cols, game.k = board.rows, board.cols, board.k
    game.open_count, game.sees_threats = board.size, sees_threats
    game.threat_counts[0] = game.threat_counts[1] = 0
    memset(game.words, 0, word_bytes(game))
    memset(game.flags, 0, <uint16_t>board.size)
    for cell in range(board.size):
        if board.marks[cell]:
            place(game, board.marks[cell] < 0, cell)
    game.mover = (board.size - game.open_count) % 2


cdef inline int choose(
    const Game *game, int side, int level, Dice *dice
) noexcept nogil:
    cdef int skips, cell = -1
    if level >= BLOCKS_WINS and not game.threat_counts[side]:
        side = 1 - side
    if level >= TAKES_WINS and game.threat_counts[side]:
        skips = roll(dice, game.threat_counts[side])
        while skips >= 0:
            cell += 1
            skips -= game.flags[cell] >> side & 1
        return cell
    while True:  # Quicker than keeping a list of the open cells.
        cell = roll(dice, game.rows * game.cols)
        if not game.flags[cell] & TAKEN:
            return cell


cdef inline int play_out(Game *game, const int *levels, Dice *dice) noexcept nogil:
    """Return the side that wins, or DRAWN."""
    cdef int side = game.mover
    while game.open_count:
        if place(game, side, choose(game, side, levels[side], dice)):
            return side
        side ^= 1
    return DRAWN
