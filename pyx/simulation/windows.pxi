# Games on any grid, played move by move while counting the marks in each window.
#
# Each window has a byte for its balance: the first side's marks less the other's. A
# cell's windows in one direction are neighbours, so one addition counts a move in eight
# of them, and a second sets the top bit of each that now lacks a single mark.


cdef enum:
    MAX_WINDOWS = 4 * MAX_CELLS
    EVEN = 64  # The byte for a balance of 0, so that no byte borrows or carries.
    DIRECTIONS = 4
    NOWHERE = 0xFFFF
    KEPT_SHAPES = 13

cdef uint64_t EACH_BYTE = 0x0101010101010101ULL
cdef uint64_t BYTE_NUMBERS  # Where each byte of a word lies in memory.
memcpy(&BYTE_NUMBERS, b"\0\1\2\3\4\5\6\7", 8)


cdef struct Window:
    uint16_t first
    uint16_t step


cdef struct Touch:
    uint64_t ones  # A 1 in each of eight bytes whose window holds the cell.
    size_t first  # The first of those windows.


cdef struct Windows:  # Those of an empty grid.
    int k
    Py_ssize_t count
    Py_ssize_t touch_count  # For each cell.
    Touch *touches
    Window *each


cdef struct Side:
    int skill
    uint64_t alarm  # What takes a balance to 128 once it needs a closer look.
    Py_ssize_t threat_count
    uint16_t threats[MAX_CELLS]  # Ascending. Some may have been taken since.


cdef struct Game:
    Windows windows
    Py_ssize_t open_count  # At the start.
    uint16_t order[MAX_CELLS]  # The open cells, and then the moves, latest first.
    uint16_t places[MAX_CELLS]  # Where each cell is in that order.
    uint8_t balances[MAX_WINDOWS + 8]
    Side sides[2]  # The side to move comes first.


cdef void add_window(Windows *windows, int first, int step, bint is_aligned) noexcept:
    cdef size_t i, number = windows.count
    cdef Touch *touch
    for i in range(<size_t>windows.k):
        touch = windows.touches + (first + i * step) * windows.touch_count
        while touch.ones and touch.first + 8 <= number:
            touch += 1
        if not touch.ones:
            touch.first = number - number % 8 if is_aligned else number
        (<uint8_t *>&touch.ones)[number - touch.first] = 1
    windows.each[number] = Window(first, step)
    windows.count += 1


@cython.final
cdef class _Shape:
    """Holds the windows of one shape of grid, which every game on it shares."""

    cdef int key
    cdef Windows windows

    def __init__(self, int rows, int cols, int k):
        cdef Ray rays[MAX_RAYS]
        cdef Ray ray
        cdef int i, n, touch_count = DIRECTIONS * ((k + 7) // 8)
        cdef Touch *touches = <Touch *>calloc(rows * cols * touch_count, sizeof(Touch))
        cdef Window *each = <Window *>calloc(MAX_WINDOWS, sizeof(Window))
        self.windows = Windows(k, 0, touch_count, touches, each)
        if not (touches and each):
            raise MemoryError
        for ray in rays[:list_rays(rays, rows, cols)]:
            n = ray.length - k + 1
            # A short ray keeps to one word: a load stalls on a store that it overlaps.
            if n <= 8 < self.windows.count % 8 + n:
                self.windows.count += 8 - self.windows.count % 8
            for i in range(n):
                add_window(&self.windows, ray.first + i * ray.step, ray.step, n <= 8)

    def __dealloc__(self):
        free(self.windows.touches)
        free(self.windows.each)


cdef list shapes = [None] * KEPT_SHAPES


cdef _Shape shape_of(Position grid):
    """An lru_cache would add a fifth to a rollout on 3x3."""
    cdef int key = grid.rows << 16 | grid.cols << 8 | grid.k
    cdef _Shape shape
    with cython.critical_section(shapes):
        shape = shapes[key % KEPT_SHAPES]
        if shape is None or shape.key != key:
            shape = _Shape(grid.rows, grid.cols, grid.k)
            shape.key, shapes[key % KEPT_SHAPES] = key, shape
    return shape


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
    for i in range(side.threat_count):
        side.threats[kept] = side.threats[i]
        kept += is_open(game, side.threats[i], remaining)
    side.threat_count = kept
    return kept != 0


cdef inline bint note_gap(
    Game *game, Side *side, size_t number, size_t remaining
) noexcept nogil:
    """Make a threat of the one open cell in a window. Return False if it has none."""
    cdef Window window = game.windows.each[number]
    cdef int i, cell, gap = -1
    for i in range(game.windows.k):
        cell = window.first + i * window.step
        gap = cell if is_open(game, cell, remaining) else gap
    if gap >= 0:
        add_threat(side, gap)
    return gap >= 0


cdef bint look_closer(
    Game *game, const Touch *touches, size_t remaining, int side
) noexcept nogil:
    """Note the threats that a mark made, and return whether it made a line."""
    cdef uint64_t word, alarms = 0, alarm = game.sides[side].alarm
    cdef size_t i, bit, number
    cdef bint is_line = False
    for i in range(<size_t>DIRECTIONS):
        memcpy(&word, &game.balances[touches[i].first], 8)
        alarms |= ((alarm - word if side else alarm + word) >> 7 & touches[i].ones) << i
    while alarms:
        bit = lowest_index(alarms)
        number = touches[bit % 8].first + (BYTE_NUMBERS >> (bit & 56) & 7)
        is_line |= not note_gap(game, &game.sides[side], number, remaining)
        alarms &= alarms - 1
    return is_line


cdef inline bint mark(
    Game *game, const Touch *touches, size_t remaining, const int side
) noexcept nogil:
    """Count a move in four words of windows, and return whether it made a line.

    Another window in one of those words may raise a false alarm, which is rare.
    """
    cdef uint64_t word, alarms = 0, alarm = game.sides[side].alarm
    cdef Touch touch
    for touch in touches[:<int>DIRECTIONS]:
        memcpy(&word, &game.balances[touch.first], 8)
        word = word - touch.ones if side else word + touch.ones
        memcpy(&game.balances[touch.first], &word, 8)
        alarms |= alarm - word if side else alarm + word
    return RARELY(alarms & 0x8080808080808080ULL != 0) and look_closer(
        game, touches, remaining, side
    )


cdef void load(Game *game, Board board, int *skills) noexcept nogil:
    """Set up an unfinished board. The game must have its windows already."""
    cdef const Touch *touches
    cdef int i, cell, side, marks, open_count = 0, mover = 1 - 2 * lead_on(board)
    for side in range(2):
        game.sides[side].skill, game.sides[side].threat_count = skills[side], 0
        marks = board.k
        if skills[side] >= TAKES_WINS or skills[1 - side] >= BLOCKS_WINS:
            marks -= 1  # Someone acts on this side's threats.
        game.sides[side].alarm = EACH_BYTE * (128 - marks + (EVEN if side else -EVEN))
    for cell in range(board.size):
        game.order[open_count] = cell
        game.places[cell] = NOWHERE if board.marks[cell] else open_count
        open_count += not board.marks[cell]
    game.open_count = open_count
    memset(game.balances, EVEN, game.windows.count + 8)
    for cell in range(board.size if open_count < board.size else 0):
        if board.marks[cell]:
            touches = game.windows.touches + cell * game.windows.touch_count
            side = board.marks[cell] != mover
            for i in range(game.windows.touch_count // DIRECTIONS):
                mark(game, touches + i * DIRECTIONS, open_count, side)


cdef inline int forced_move(
    Game *game, Dice *dice, size_t remaining, const int side
) noexcept nogil:
    """One of the threats that the side heeds, or else -1."""
    cdef Side *urgent
    cdef int skill = game.sides[side].skill
    if not RARELY(game.sides[0].threat_count | game.sides[1].threat_count):
        return -1
    if skill >= TAKES_WINS and has_threats(game, &game.sides[side], remaining):
        urgent = &game.sides[side]
    elif skill >= BLOCKS_WINS and has_threats(game, &game.sides[1 - side], remaining):
        urgent = &game.sides[1 - side]
    else:
        return -1
    return urgent.threats[roll(dice, urgent.threat_count)]


cdef inline bint make_move(
    Game *game, Dice *dice, size_t remaining, const int side, const int touch_count
) noexcept nogil:
    """Choose among the remaining cells, mark one, and return whether that wins."""
    cdef Py_ssize_t i, pick, last = game.order[remaining - 1]
    cdef Py_ssize_t cell = forced_move(game, dice, remaining, side)
    if cell >= 0:
        pick = game.places[cell]
    else:
        pick = roll(dice, remaining)
        cell = game.order[pick]
    game.order[pick], game.places[last] = last, pick
    game.order[remaining - 1], game.places[cell] = cell, remaining - 1
    cdef const Touch *touches = game.windows.touches + cell * touch_count
    for i in range(touch_count // DIRECTIONS):
        if mark(game, touches + i * DIRECTIONS, remaining - 1, side):
            return True
    return False


cdef inline int play_out(Game *game, Dice *dice, const int touch_count) noexcept nogil:
    cdef Py_ssize_t move, count = game.open_count
    for move in range(0, count, 2):
        if make_move(game, dice, count - move, 0, touch_count):
            return move + 1
        if move + 1 == count:
            break
        if make_move(game, dice, count - move - 1, 1, touch_count):
            return move + 2
    return 0


cdef int play_game(Game *game, Dice *shared_dice) noexcept nogil:
    """Return the move that wins, counted from 1, or 0 for a draw."""
    cdef Dice dice = shared_dice[0]  # A copy can stay in registers.
    cdef int won_on
    if game.windows.touch_count == DIRECTIONS:  # As a constant, it unrolls.
        won_on = play_out(game, &dice, DIRECTIONS)
    else:
        won_on = play_out(game, &dice, game.windows.touch_count)
    shared_dice[0] = dice
    return won_on


cdef inline void copy_marks(Game *game, const Game *other) noexcept nogil:
    """The order is left as it is, since any will do for the next game."""
    cdef Py_ssize_t side, count
    memcpy(game.balances, other.balances, game.windows.count + 8)
    for side in range(2):
        count = game.sides[side].threat_count = other.sides[side].threat_count
        if count:
            memcpy(game.sides[side].threats, other.sides[side].threats, 2 * count)


cdef void play_by_windows(
    Job *job, uint64_t block, Py_ssize_t games, Game *game, Game *start
) noexcept nogil:
    """Play a block from a loaded game. `start` is room for a copy of its marks."""
    cdef Py_ssize_t move, won_on, count = game.open_count
    cdef Dice dice = dice_for(job.key, block)
    start.windows = game.windows
    copy_marks(start, game)
    for _ in range(games):
        won_on = play_game(game, &dice)
        job.wins[won_on] += won_on != 0
        if job.record.moves:
            for move in range(won_on or count):
                job.record.moves[move] = game.order[count - 1 - move]
            end_game(&job.record, count, won_on)
        copy_marks(game, start)
