"""Threats, promising moves and playouts, on any grid. Mirror: _pure/tactics.py."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from naughts._native.position cimport Position, mover_of
from simd cimport MAX_CELLS, WORDS, import_simd
from stream cimport Stream, below, seed

import_simd()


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


def promising_moves(Position position not None, int count):
    cdef Board board
    cdef int scores[MAX_PADDED]
    cdef int at, step, best
    set_up(&board, position, mover_of(position))
    memset(scores, 0, board.size * sizeof(int))
    for step in board.steps:
        for at in range(step, board.size):
            if board.cells[at] != BORDER and board.cells[at - step] == BORDER:
                score_line(&board, at, step, scores)

    moves = []
    for _ in range(min(count, board.open_count)):
        best = board.open[0]
        for at in board.open[:board.open_count]:
            if scores[at] > scores[best]:
                best = at
        moves.append((unpadded(&board, best), scores[best]))
        scores[best] = -1
    return moves


cdef inline int new_threats(
    Board *board, const uint8_t *cells, int at, int *threat
) noexcept nogil:
    """Count the cells where this move lets its player win next, and note one."""
    cdef int step, ahead, behind, gap, count = 0, player = cells[at]
    for step in board.steps:
        ahead = run_from(cells + at, step, player)
        behind = run_from(cells + at, -step, player)
        for _ in range(2):
            gap = at + (ahead + 1) * step
            if cells[gap] == OPEN:
                if behind + ahead + 2 + run_from(cells + gap, step, player) >= board.k:
                    threat[0] = gap
                    count += 1
            step, ahead, behind = -step, behind, ahead
    return count


cdef int play_out(Board *board, Stream *stream, const uint32_t **cursor) noexcept nogil:
    cdef uint8_t cells[MAX_PADDED]
    cdef int remaining, pick, at, threats, player = MOVER
    memcpy(cells, board.cells, board.size)
    for remaining in range(board.open_count, 0, -1):
        pick = below(stream, cursor, remaining)
        at = board.open[pick]
        board.open[pick] = board.open[remaining - 1]
        board.open[remaining - 1] = at
        while cells[at] == OPEN:
            cells[at] = player
            threats = new_threats(board, cells, at, &at)
            if threats > 1:
                return 2 if player == MOVER else 0
            player ^= 1
    return 1


def playout_points(Position position not None, uint64_t key, uint64_t block, int games):
    cdef Board board
    cdef Stream stream
    cdef const uint32_t *cursor = stream.words + WORDS
    cdef int64_t points = 0
    set_up(&board, position, mover_of(position))
    seed(&stream.twister, key, block)
    for _ in range(games):
        points += play_out(&board, &stream, &cursor)
    return points
