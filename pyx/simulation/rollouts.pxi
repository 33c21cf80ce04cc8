# Single moves and games of the simple strategies.


cdef int move_on(Game *game, Board board, int skill, Dice *dice) noexcept nogil:
    cdef int cell = -1
    if skill:
        load(game, board, [skill, 0])
        cell = forced_move(game, dice, game.open_count, 0)
    while cell < 0 or board.marks[cell]:  # Quicker than listing the open cells.
        cell = roll(dice, board.size)
    return cell


def choose_one(Position position not None, int skill, uint64_t key):
    cdef int8_t marks[MAX_CELLS]
    cdef _Shape shape = shape_of(position)
    cdef Dice dice = dice_for(key, 0)
    cdef Game game
    game.windows = shape.windows
    return move_on(&game, board_of(position, marks), skill, &dice)


def choose_all(Position grid not None, marks, int skill, uint64_t key, moves):
    cdef Board board = board_at(grid, items_of(marks))
    cdef int16_t *move = <int16_t *>items_of(moves)
    cdef Py_ssize_t i, count = len(moves)
    cdef _Shape shape = shape_of(grid)
    cdef Dice dice = dice_for(key, 0)
    cdef Game game
    game.windows = shape.windows
    with nogil:
        for i in range(count):
            move[i] = move_on(&game, board, skill, &dice)
            board.marks += board.size


def play_one(Position position not None, int x_skill, int o_skill, uint64_t key):
    if position.result != "-":
        return position.result
    cdef int8_t marks[MAX_CELLS]
    cdef _Shape shape = shape_of(position)
    cdef Dice dice = dice_for(key, 0)
    cdef Game game
    game.windows = shape.windows
    if position.lead:
        load(&game, board_of(position, marks), [o_skill, x_skill])
    else:
        load(&game, board_of(position, marks), [x_skill, o_skill])
    cdef int won_on = play_game(&game, &dice)
    return "D" if not won_on else "X" if (position.lead + won_on) % 2 else "O"
