"""The moves and games of random, easy and medium, from many different positions."""

from core.layout cimport lay_out_board
from core.marks cimport Board, board_at, board_of, items_of, lead_on
from core.sfc64 cimport Dice, dice_for, roll
from libc.stdint cimport int8_t, int16_t, int64_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset
from naughts._native.position cimport Position
from simd cimport (
    MAX_CELLS,
    SCRATCH_VECTORS,
    WIDEST_VECTOR,
    Layout,
    Record,
    aligned,
    import_simd,
    simd,
)
from simulation.playout cimport DRAWN, Game, choose, copy, load, play_out

import_simd()

cdef tuple RESULTS = ("X", "O", "D")


cdef struct Room:
    Game start
    Game game
    uint64_t wins[MAX_CELLS + 2]
    Layout layout


cdef int move_on(Board board, int level, Dice *dice) noexcept nogil:
    cdef Game game
    cdef int cell
    if level:
        load(&game, board, True)
        return choose(&game, game.mover, level, dice)
    while True:
        cell = roll(dice, board.size)
        if not board.marks[cell]:
            return cell


def choose_one(Position position not None, int level, uint64_t key):
    cdef int8_t marks[MAX_CELLS]
    cdef Dice dice = dice_for(key, 0)
    return move_on(board_of(position, marks), level, &dice)


def choose_all(Position grid not None, marks, int level, uint64_t key, moves):
    cdef Board board = board_at(grid, items_of(marks))
    cdef int16_t *move = <int16_t *>items_of(moves)
    cdef Py_ssize_t i, count = len(moves)
    cdef Dice dice = dice_for(key, 0)
    with nogil:
        for i in range(count):
            move[i] = move_on(board, level, &dice)
            board.marks += board.size


def play_one(Position position not None, int x_level, int o_level, uint64_t key):
    cdef int8_t marks[MAX_CELLS]
    cdef int[2] levels = [x_level, o_level]
    cdef Dice dice = dice_for(key, 0)
    cdef Game game
    if position.result != "-":
        return position.result
    load(&game, board_of(position, marks), x_level or o_level)
    return RESULTS[play_out(&game, levels, &dice)]


cdef void play_singly(
    Room *room, Board board, const int *levels, Dice dice, int games, int64_t *counts
) noexcept nogil:
    load(&room.start, board, levels[0] or levels[1])
    for _ in range(games):
        copy(&room.game, &room.start)
        counts[play_out(&room.game, levels, &dice)] += 1


cdef void play_in_vectors(
    Room *room,
    Board board,
    const int *levels,
    uint64_t key,
    uint64_t block,
    int games,
    int64_t *counts,
) noexcept nogil:
    cdef char *scratch = aligned(room + 1)
    cdef int move, mover = lead_on(board)
    cdef int[2] in_turn = [levels[mover], levels[1 - mover]]
    cdef Record nowhere
    nowhere.moves = NULL
    lay_out_board(&room.layout, board)
    memset(room.wins, 0, (room.layout.open_count + 2) * sizeof(uint64_t))
    if levels[0] or levels[1]:
        simd.play_in_lockstep(
            &room.layout, in_turn, key, block, games, &nowhere, room.wins
        )
    else:
        simd.play_bisected(&room.layout, key, block, games, True, scratch, room.wins)
    for move in range(room.layout.open_count):
        counts[(mover + move) % 2] += room.wins[move + 1]
    counts[<int>DRAWN] = games - counts[0] - counts[1]


def play_all(
    Position grid not None,
    marks,
    tuple levels not None,
    bint in_vectors,
    uint64_t key,
    uint64_t first_block,
    int games,
    counts,
):
    cdef Board board = board_at(grid, items_of(marks))
    cdef int[2] level_of = levels
    cdef int64_t *row = <int64_t *>items_of(counts)
    cdef uint64_t block, stop = first_block + len(counts) // 3
    cdef size_t scratch = (SCRATCH_VECTORS * board.size + 1) * WIDEST_VECTOR
    cdef Room *room = <Room *>malloc(sizeof(Room) + scratch)
    if not room:
        raise MemoryError
    with nogil:
        for block in range(first_block, stop):
            if in_vectors:
                play_in_vectors(room, board, level_of, key, block, games, row)
            else:
                play_singly(room, board, level_of, dice_for(key, block), games, row)
            board.marks += board.size
            row += 3
    free(room)
