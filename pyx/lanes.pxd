# Random 3x3 games played side by side, one to each byte of a vector.
#
# A game is a number below 9! whose digits pick the moves, as in hw5.tic_tac_toe.
# The board has eight lines, so a set of lines is one byte. Two bytes a player,
# the lines marked once and those marked twice, tell whether a move wins.
#
# This is the portable kernel: each loop across the lanes has no branch, so that
# the compiler vectorises it. avx2.h has the hand-written form.

from avx2 cimport avx2_enabled, avx2_play, avx2_sift
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from twister cimport WORDS, Twister, tempered, twist


cdef enum:
    MOVE_ORDERS = 362880
    LANES = 128
    # With one more twist's worth, still under the 255 * 32 games that the byte
    # counters of avx2_play can hold.
    BATCH = 4096


cdef inline const uint8_t *lines_through() noexcept nogil:
    """Each cell's lines: bits 0-2 rows, 3-5 columns, 6-7 diagonals. 16 bytes."""
    return <const uint8_t *>b"\x49\x11\xa1\x0a\xd2\x22\x8c\x14\x64\0\0\0\0\0\0\0"


cdef inline int sift(
    const uint32_t *state, int count, uint32_t *numbers
) noexcept nogil:
    """Store what random.randrange(9!) would make of these words; return how many."""
    cdef uint32_t drawn[WORDS]
    cdef uint32_t fits[WORDS]
    cdef Py_ssize_t i, j, group, kept = 0, done = 0
    if avx2_enabled:
        done = count & ~7
        kept = avx2_sift(state, <int>done, numbers)
    for i in range(done, count):
        drawn[i] = tempered(state[i]) >> 13
        fits[i] = <int>drawn[i] < MOVE_ORDERS
    for group in range(done // 8, count // 8):  # Eights, for the compiler to unroll.
        for j in range(8):
            numbers[kept] = drawn[8 * group + j]
            kept += fits[8 * group + j]
    for i in range(count & ~7, count):
        numbers[kept] = drawn[i]
        kept += fits[i]
    return <int>kept


cdef inline void split_digit(uint16_t picks[8][LANES], int move) noexcept nogil:
    """divmod: keep this move's digit, and pass on the rest. Exact below 7282."""
    # Volatile, because gcc turns a constant multiply into many slower shifts.
    cdef volatile uint16_t choices = 9 - move, inverse = 65535 // (9 - move) + 1
    cdef uint16_t quotient, base = choices, reciprocal = inverse
    cdef Py_ssize_t lane
    for lane in range(LANES):
        quotient = (<uint32_t>picks[move][lane] * reciprocal) >> 16
        picks[move][lane] -= quotient * base
        picks[move + 1][lane] = quotient


cdef inline void find_picks(
    const uint32_t *numbers, uint16_t picks[8][LANES]
) noexcept nogil:
    cdef Py_ssize_t lane
    cdef int move
    for lane in range(LANES):
        # 19 bits overflow a 16-bit lane, so set the first two digits apart.
        picks[2][lane] = <uint16_t>(numbers[lane] >> 3) // <uint16_t>9
        picks[0][lane] = <uint16_t>numbers[lane] - <uint16_t>(72 * picks[2][lane])
    split_digit(picks, 0)
    for move in range(2, 7):
        split_digit(picks, move)


cdef struct Lane:
    uint8_t slots[9]  # The open slots, each as its set of lines.
    uint8_t once[2]
    uint8_t twice[2]
    uint8_t playing  # All ones or all zeros.


cdef inline uint8_t play_move(Lane *game, const int move, int8_t pick) noexcept nogil:
    """Make a move, and return whether the game goes on."""
    cdef uint8_t change, lines = game.slots[8 - move]
    cdef Py_ssize_t slot, player = move & 1
    # slots.pop(pick): the slots beyond it move down, and the changes that this
    # makes, applied to the last slot, add up to the one that left.
    for slot in range(8 - move):
        change = game.slots[slot] ^ game.slots[slot + 1]
        change &= -<uint8_t>(pick <= <int8_t>slot)
        game.slots[slot] ^= change
        lines ^= change
    game.playing &= -<uint8_t>(game.twice[player] & lines == 0)
    game.twice[player] |= game.once[player] & lines
    game.once[player] |= lines
    return game.playing


cdef inline void play_lanes(
    const uint32_t *numbers, uint64_t *outlasted
) noexcept nogil:
    cdef uint16_t picks[8][LANES]
    cdef uint8_t five = 0, six = 0, seven = 0, eight = 0, nine = 0
    cdef Lane game
    cdef Py_ssize_t lane, slot
    find_picks(numbers, picks)
    for lane in range(LANES):
        for slot in range(9):
            game.slots[slot] = lines_through()[slot]
        game.once[0] = game.once[1] = game.twice[0] = game.twice[1] = 0
        game.playing = -<uint8_t>(<int8_t>picks[7][lane] < 2)  # Padding ends in 2.
        # Spelt out, because only a constant move lets the whole game unroll.
        play_move(&game, 0, picks[0][lane])
        play_move(&game, 1, picks[1][lane])
        play_move(&game, 2, picks[2][lane])
        play_move(&game, 3, picks[3][lane])
        five -= play_move(&game, 4, picks[4][lane])
        six -= play_move(&game, 5, picks[5][lane])
        seven -= play_move(&game, 6, picks[6][lane])
        eight -= play_move(&game, 7, picks[7][lane])
        nine -= play_move(&game, 8, 0)
    outlasted[5] += five
    outlasted[6] += six
    outlasted[7] += seven
    outlasted[8] += eight
    outlasted[9] += nine


cdef inline void play_numbers(
    uint32_t *numbers, int count, uint64_t *outlasted
) noexcept nogil:
    """Play `count` games, adding to outlasted[t] those not yet won after t moves.

    `numbers` needs LANES spare places, for padding that no lane will play.
    """
    cdef Py_ssize_t i
    for i in range(count, count + LANES):
        numbers[i] = MOVE_ORDERS
    for i in range(5):  # A win takes five moves.
        outlasted[i] += count
    if avx2_enabled:
        avx2_play(numbers, count, lines_through(), outlasted)
    else:
        for i in range((count + LANES - 1) // LANES):
            play_lanes(numbers + i * LANES, outlasted)


cdef inline void play_random(
    Twister *twister, Py_ssize_t games, uint64_t *outlasted
) noexcept nogil:
    """Play games from the twister, and stop just after the last game's word."""
    cdef uint32_t numbers[BATCH + WORDS + LANES]
    cdef int count, words
    while games:
        count = 0
        while count < min(games, <Py_ssize_t>BATCH):
            if twister.used == WORDS:
                twist(twister)
            # A word makes one game at most, so this never draws too far.
            words = <int>min(WORDS - twister.used, games - count)
            count += sift(twister.state + twister.used, words, numbers + count)
            twister.used += words
        play_numbers(numbers, count, outlasted)
        games -= count
