# A move in each of many games. It is in passes, so that few branches are mispredicted.


def step_boards(Position grid not None, tuple start, views, legal, moves, out):
    cdef int8_t *view = <int8_t *>items_of(views)
    cdef uint8_t *is_legal = <uint8_t *>items_of(legal)
    cdef const int64_t *move = <int64_t *>items_of(moves)
    cdef float *reward = <float *>items_of(out[0])
    cdef uint8_t *is_done = <uint8_t *>items_of(out[1])
    cdef uint32_t *scratch = <uint32_t *>items_of(out[2])
    cdef Py_ssize_t i, cell, ended = 0, count = len(moves), size = grid.rows * grid.cols
    for i in range(count):
        if RARELY(not 0 <= move[i] < size or not is_legal[i * size + move[i]]):
            if memchr(is_legal + i * size, True, size):
                return i
            for cell in range(2 * i * size, 2 * (i + 1) * size):
                view[cell], is_done[i] = -view[cell], True
        else:
            cell = i * size + move[i]
            view[cell + i * size], view[cell + (i + 1) * size] = -1, 1
            is_legal[cell] = False
    judge_all(grid, view, 2 * size, scratch, count)
    for i in range(count):
        reward[i] = (scratch[i] == c"O") > is_done[i]
        is_done[i] |= scratch[i] != c"-"
    for i in range(count):
        scratch[ended] = i
        ended += is_done[i]
    cdef void *first_views = items_of(start[0]) if start else NULL
    cdef void *first_legal = items_of(start[1]) if start else NULL
    for i in scratch[:ended]:
        if first_views:
            memcpy(view + 2 * i * size, first_views, 2 * size)
            memcpy(is_legal + i * size, first_legal, size)
        else:
            memset(is_legal + i * size, False, size)
