"""Games on any grid, played move by move while counting the marks in each window.

Each window has a byte for its balance: the first side's marks less the other's. A
cell's windows in one direction are neighbours, so one addition counts a move in eight
of them, and a second sets the top bit of each that now lacks a single mark.
"""

from core.bits cimport lowest_index, unlikely
from core.layout cimport lay_out
from core.stream cimport Stream, below, seed
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memmove, memset
from naughts._native.position cimport Position
from simd cimport (
    BLOCKS_WINS,
    MAX_CELLS,
    TAKES_WINS,
    WORDS,
    Layout,
    Record,
    Span,
    import_simd,
)
from simulation.record cimport end_game, record_in

import_simd()


cdef enum:
    MAX_WINDOWS = 4 * MAX_CELLS
    EVEN = 64  # The byte for a balance of 0, so that no byte borrows or carries.
    DIRECTIONS = 4

cdef uint64_t EACH_BYTE = 0x0101010101010101ULL
cdef uint64_t BYTE_NUMBERS  # Where each byte of a word lies in memory.
memcpy(&BYTE_NUMBERS, b"\0\1\2\3\4\5\6\7", 8)


cdef struct Window:
    uint16_t first
    uint16_t step


cdef struct Touch:
    uint64_t ones  # A 1 in each of eight bytes whose window holds the cell.
    size_t first  # The first of those windows.


cdef struct Side:
    int level
    uint64_t alarm  # What takes a balance to 128 once it needs a closer look.
    Py_ssize_t threat_count
    uint16_t threats[MAX_CELLS]  # Ascending. Some may have been taken since.


cdef struct Game:
    Py_ssize_t window_count
    Py_ssize_t touch_count  # For each cell.
    Touch *touches
    Record record
    Stream stream
    uint16_t order[MAX_CELLS]  # The open cells, and then the moves, latest first.
    uint16_t places[MAX_CELLS]  # Where each cell is in that order.
    uint8_t balances[MAX_WINDOWS + 8]
    uint8_t start[MAX_WINDOWS + 8]
    Window windows[MAX_WINDOWS]
    Side sides[2]
    Side start_sides[2]
    uint64_t wins[MAX_CELLS + 1]
    Layout layout


cdef inline bint is_open(const Game *game, int cell, size_t remaining) noexcept nogil:
    return game.places[cell] < remaining


cdef void add_threat(Side *side, int cell) noexcept nogil:
    cdef Py_ssize_t at = side.threat_count
    while at and side.threats[at - 1] > cell:
        at -= 1
    if at and side.threats[at - 1] == cell:
        return
    if at < side.threat_count:
        memmove(&side.threats[at + 1], &side.threats[at], 2 * (side.threat_count - at))
    side.threats[at] = cell
    side.threat_count += 1


cdef inline bint has_threats(
    const Game *game, Side *side, size_t remaining
) noexcept nogil:
    """Forget those that have been taken, and say whether any is left."""
    cdef Py_ssize_t i, kept = 0
    if not unlikely(side.threat_count):
        return False
    for i in range(side.threat_count):
        side.threats[kept] = side.threats[i]
        kept += is_open(game, side.threats[i], remaining)
    side.threat_count = kept
    return kept != 0


cdef inline bint note_gap(
    Game *game, Side *side, size_t number, size_t remaining
) noexcept nogil:
    """Make a threat of the one open cell in a window. Return False if it has none."""
    cdef Window window = game.windows[number]
    cdef int i, cell, gap = -1
    for i in range(game.layout.k):
        cell = window.first + i * window.step
        gap = cell if is_open(game, cell, remaining) else gap
    if gap >= 0:
        add_threat(side, gap)
    return gap >= 0


cdef bint look_closer(
    Game *game, Side *side, const Touch *touches, uint64_t alarms, size_t remaining
) noexcept nogil:
    """Note the threats that a move made, or else return True: it made a line."""
    cdef size_t bit, byte
    while alarms:
        bit = lowest_index(alarms)
        byte = BYTE_NUMBERS >> (bit & 56) & 7
        if not note_gap(game, side, touches[bit % 8].first + byte, remaining):
            return True
        alarms &= alarms - 1
    return False


cdef inline bint mark(
    Game *game, const Touch *touches, size_t remaining, const int side
) noexcept nogil:
    """Count a move in four words of windows, and return whether it made a line."""
    cdef uint64_t word, alarms = 0, alarm = game.sides[side].alarm
    cdef Touch touch
    cdef int i
    for i in range(<int>DIRECTIONS):
        touch = touches[i]
        memcpy(&word, &game.balances[touch.first], 8)
        word = word - touch.ones if side else word + touch.ones
        memcpy(&game.balances[touch.first], &word, 8)
        alarms |= ((alarm - word if side else alarm + word) >> 7 & touch.ones) << i
    return unlikely(alarms != 0) and look_closer(
        game, &game.sides[side], touches, alarms, remaining
    )


cdef inline bint make_move(
    Game *game,
    const uint32_t **cursor,
    size_t remaining,
    const int side,
    const Py_ssize_t touch_count,
) noexcept nogil:
    """Choose among the remaining cells, mark one, and return whether that wins."""
    cdef Side *urgent = NULL
    cdef int level = game.sides[side].level
    cdef Py_ssize_t i
    cdef size_t pick, cell, last = game.order[remaining - 1]
    if level >= TAKES_WINS and has_threats(game, &game.sides[side], remaining):
        urgent = &game.sides[side]
    elif level >= BLOCKS_WINS and has_threats(game, &game.sides[1 - side], remaining):
        urgent = &game.sides[1 - side]
    if urgent:
        cell = urgent.threats[below(&game.stream, cursor, urgent.threat_count)]
        pick = game.places[cell]
    else:
        pick = below(&game.stream, cursor, remaining)
        cell = game.order[pick]
    game.order[pick], game.places[last] = last, pick
    game.order[remaining - 1], game.places[cell] = cell, remaining - 1
    cdef const Touch *touches = game.touches + cell * touch_count
    for i in range(touch_count // DIRECTIONS):
        if mark(game, touches + i * DIRECTIONS, remaining - 1, side):
            return True
    return False


cdef inline Py_ssize_t play_game(
    Game *game, const uint32_t **cursor, const Py_ssize_t touch_count
) noexcept nogil:
    """Return the move that wins, counted from 1, or 0 for a draw."""
    cdef Py_ssize_t move, count = game.layout.open_count
    for move in range(0, count, 2):
        if make_move(game, cursor, count - move, 0, touch_count):
            return move + 1
        if move + 1 == count:
            break
        if make_move(game, cursor, count - move - 1, 1, touch_count):
            return move + 2
    return 0


cdef inline void write_game(Game *game, Py_ssize_t won_on) noexcept nogil:
    cdef Py_ssize_t move, count = game.layout.open_count
    for move in range(won_on or count):
        game.record.moves[move] = game.order[count - 1 - move]
    end_game(&game.record, count, won_on)


cdef void put_in_order(Game *game) noexcept nogil:
    cdef int place
    memset(game.places, 0xFF, game.layout.cell_count * sizeof(uint16_t))
    for place in range(game.layout.open_count):
        game.order[place] = game.layout.open[place]
        game.places[game.order[place]] = place


cdef void play_block(Game *game, Py_ssize_t games) noexcept nogil:
    cdef const uint32_t *cursor = game.stream.words + WORDS
    cdef Py_ssize_t side, count, won_on
    put_in_order(game)
    for _ in range(games):
        memcpy(game.balances, game.start, game.window_count + 8)
        for side in range(2):
            count = game.sides[side].threat_count = game.start_sides[side].threat_count
            memcpy(game.sides[side].threats, game.start_sides[side].threats, 2 * count)
        if game.touch_count == DIRECTIONS:  # As a constant, it unrolls.
            won_on = play_game(game, &cursor, DIRECTIONS)
        else:
            won_on = play_game(game, &cursor, game.touch_count)
        game.wins[won_on] += won_on != 0
        if game.record.moves:
            write_game(game, won_on)


cdef void add_window(Game *game, int first, int step) noexcept nogil:
    cdef int i, side, cell, balance = 0, k = game.layout.k
    cdef size_t number = game.window_count
    cdef Touch *touch
    for i in range(k):
        cell = first + i * step
        side = game.layout.sides[cell]
        balance += (side == 0) - (side == 1)
        touch = game.touches + cell * game.touch_count
        while touch.ones and touch.first + 8 <= number:
            touch += 1
        if not touch.ones:
            touch.first = number
        (<uint8_t *>&touch.ones)[number - touch.first] = 1
    game.windows[number], game.start[number] = Window(first, step), EVEN + balance
    game.window_count += 1
    if abs(balance) == k - 1:
        note_gap(game, &game.start_sides[balance < 0], number, game.layout.open_count)


cdef void set_up(Game *game, const int *levels) noexcept nogil:
    cdef int i, side, marks
    cdef Span span
    put_in_order(game)
    memset(game.wins, 0, (game.layout.open_count + 1) * sizeof(uint64_t))
    game.window_count = 0
    for side in range(2):
        game.sides[side].level, game.start_sides[side].threat_count = levels[side], 0
        marks = game.layout.k
        if levels[side] >= TAKES_WINS or levels[1 - side] >= BLOCKS_WINS:
            marks -= 1  # Someone acts on this side's threats.
        game.sides[side].alarm = EACH_BYTE * (128 - marks + (EVEN if side else -EVEN))
    for span in game.layout.spans[:game.layout.span_count]:
        for i in range(span.windows):
            add_window(game, span.first + i * span.step, span.step)
    memset(game.start + game.window_count, EVEN, 8)


def play_grid(
    Position position not None,
    tuple levels not None,
    uint64_t key,
    uint64_t first_block,
    Py_ssize_t block_size,
    Py_ssize_t games,
    tuple record=None,
):
    cdef int[2] level_of = levels
    cdef Py_ssize_t touch_count = DIRECTIONS * ((position.k + 7) // 8)
    cdef Py_ssize_t cell_count = position.rows * position.cols
    cdef void *touches = calloc(cell_count * touch_count, sizeof(Touch))
    cdef Game *game = <Game *>malloc(sizeof(Game))
    try:
        if not game or not touches:
            raise MemoryError
        game.touches, game.touch_count = <Touch *>touches, touch_count
        game.record = record_in(record, position)
        lay_out(&game.layout, position)
        with nogil:
            set_up(game, level_of)
            while games:
                seed(&game.stream.twister, key, first_block)
                play_block(game, min(games, block_size))
                games -= min(games, block_size)
                first_block += 1
        return [game.wins[move] for move in range(position.open_count + 1)]
    finally:
        free(game)
        free(touches)
