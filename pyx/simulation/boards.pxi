# Checking an array of boards, and moving on all of them.


cdef bint one_move_won(Board board, int last, Ray *rays, int count) noexcept nogil:
    """Whether all the lines are the last mover's, and have a cell in common."""
    cdef uint8_t shared[MAX_CELLS]  # How many lines in a row, from the first, hold it.
    cdef Ray ray
    cdef int i, j, cell, run, mark, lines = 0
    cdef bint goes_on = True
    memset(shared, 0, board.size)
    for ray in rays[:count]:
        run = mark = 0
        for i in range(ray.length if ray.length >= board.k else 0):
            cell = ray.first + i * ray.step
            run, mark = run * (board.marks[cell] == mark) + 1, board.marks[cell]
            if run >= board.k and mark:
                goes_on = False
                for j in range(board.k):
                    if shared[cell - j * ray.step] == lines:
                        shared[cell - j * ray.step], goes_on = lines + 1, True
                if mark != last or not goes_on:
                    return False
                lines += 1
    return True


def find_unreachable(Position grid not None, marks, winners):
    cdef Board board = board_at(grid, items_of(marks))
    cdef const uint32_t *winner = <uint32_t *>items_of(winners)
    cdef Ray rays[MAX_RAYS]
    cdef int lead, ray_count = list_rays(rays, board.rows, board.cols)
    cdef Py_ssize_t i = 0, count = len(winners)
    with nogil:
        while i < count and 0 <= (lead := lead_on(board)) <= 1:
            if winner[i] in b"XO":
                if not one_move_won(board, 2 * lead - 1, rays, ray_count):
                    break
            board.marks += board.size
            i += 1
    return i if i < count else None


def find_illegal(marks, cells):
    cdef const int8_t *board = <int8_t *>items_of(marks)
    cdef const int64_t *cell = <int64_t *>items_of(cells)
    cdef Py_ssize_t i, count = len(cells), size = len(marks) // count
    for i in range(count):
        if not 0 <= cell[i] < size or board[i * size + cell[i]]:
            return i


def make_moves(marks, moves, int mark):
    cdef int8_t *board = <int8_t *>items_of(marks)
    cdef const int16_t *move = <int16_t *>items_of(moves)
    cdef Py_ssize_t i, count = len(moves), size = len(marks) // count
    for i in range(count):
        board[i * size + move[i]] = mark


def drop_finished(marks, winners, games, results):
    cdef int8_t *board = <int8_t *>items_of(marks)
    cdef const uint32_t *winner = <uint32_t *>items_of(winners)
    cdef int32_t *game = <int32_t *>items_of(games)
    cdef uint32_t *result = <uint32_t *>items_of(results)
    cdef Py_ssize_t i, left = len(winners), size = len(marks) // left
    for i in range(left - 1, -1, -1):
        if winner[i] != c"-":
            result[game[i]], left = winner[i], left - 1
            game[i] = game[left]
            memmove(board + i * size, board + left * size, size)
    return left
