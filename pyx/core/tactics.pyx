"""Winning moves and busy cells, on any grid. Mirror: _pure/core/tactics.py."""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset
from naughts._native.position cimport Position, mover_of
from simd cimport MAX_CELLS


cdef enum:
    MAX_PADDED = 66 * 65 + 1
    MOVER = 0
    WAITER = 1
    OPEN = 2
    BORDER = 3


cdef struct Board:
    uint8_t cells[MAX_PADDED]
    uint16_t open[MAX_CELLS]
    int open_count
    int size
    int width
    int k
    int steps[4]


cdef void set_up(Board *board, Position position, char mover) noexcept:
    cdef const char *marks = position.cells
    cdef int cell, at, rows = position.rows, cols = position.cols, width = cols + 1
    board.size, board.width, board.k = (rows + 2) * width + 1, width, position.k
    board.steps = [1, width - 1, width, width + 1]
    board.open_count = 0
    memset(board.cells, BORDER, board.size)
    for cell in range(rows * cols):
        at = cell + cell // cols + width + 1
        if marks[cell] == b"-":
            board.cells[at] = OPEN
            board.open[board.open_count] = at
            board.open_count += 1
        else:
            board.cells[at] = MOVER if marks[cell] == mover else WAITER


cdef inline int unpadded(const Board *board, int at) noexcept nogil:
    return at - at // board.width - board.width


cdef inline int run_from(const uint8_t *cell, int step, int player) noexcept nogil:
    """How many of the player's marks follow the cell in this direction."""
    cdef int length = 0
    while cell[(length + 1) * step] == player:
        length += 1
    return length


cdef inline bint would_win(Board *board, int at, int player) noexcept nogil:
    cdef const uint8_t *cell = board.cells + at
    cdef int step
    for step in board.steps:
        if run_from(cell, step, player) + 1 + run_from(cell, -step, player) >= board.k:
            return True
    return False


cdef inline int weight(int marks, int k) noexcept nogil:
    return marks + (1 << 3 * max(5 - (k - marks), 0))


cdef void score_line(const Board *board, int at, int step, int *scores) noexcept nogil:
    cdef int counts[3]
    cdef int weights[64]
    cdef int i, running = 0, length = 0, k = board.k
    counts = [0, 0, 0]
    while board.cells[at + length * step] != BORDER:
        counts[board.cells[at + length * step]] += 1
        weights[length] = 0
        length += 1
        if length >= k:
            if not counts[WAITER]:
                weights[length - k] += 3 * weight(counts[MOVER], k)
            if not counts[MOVER]:
                weights[length - k] += 2 * weight(counts[WAITER], k)
            counts[board.cells[at + (length - k) * step]] -= 1
    for i in range(length):
        running += weights[i] - (weights[i - k] if i >= k else 0)
        scores[at + i * step] += running


def winning_moves(Position position not None, str mark):
    cdef Board board
    cdef int at
    set_up(&board, position, ord(mark))
    return [
        unpadded(&board, at)
        for at in board.open[:board.open_count]
        if would_win(&board, at, MOVER)
    ]


def busiest_cells(Position position not None):
    cdef Board board
    cdef int scores[MAX_PADDED]
    cdef int at, step, most = 0
    set_up(&board, position, mover_of(position))
    memset(scores, 0, board.size * sizeof(int))
    for step in board.steps:
        for at in range(step, board.size):
            if board.cells[at] != BORDER and board.cells[at - step] == BORDER:
                score_line(&board, at, step, scores)
    for at in board.open[:board.open_count]:
        most = max(most, scores[at])
    return [
        unpadded(&board, at)
        for at in board.open[:board.open_count]
        if scores[at] == most
    ]
