/* Random games from the empty 3x3, one to each byte of a vector.
 *
 * A game is a number below 9! whose digits pick the moves, as in hw5.tic_tac_toe.
 * The board has eight lines, so a set of lines is one byte. Two bytes a player,
 * the lines marked once and those marked twice, tell whether a move wins.
 *
 * The number is the top 19 bits of a random word. Of those, the last step of tempering
 * can change only the lowest, and 9! is even. So words are sifted without that step,
 * and those that are kept, the draws, get it later at less cost. */

#define TOO_HIGH ((uint32_t)MOVE_ORDERS << 13)

enum {
    /* With one more twist's worth, still under the 255 that a byte can count. */
    BATCH = 96 * LANES8,
    QUICKEST_WIN = 522 << 13, /* X takes the top row: padding that outlasts nothing. */
};

/* Each cell's lines: bits 0-2 are rows, 3-5 columns, 6-7 diagonals. */
static const uint8_t LINES_THROUGH[16] = {0x49, 0x11, 0xA1, 0x0A, 0xD2,
                                          0x22, 0x8C, 0x14, 0x64};

#include "digits.h"
#ifdef LOOK_UP8_OF_128
#include "moves_by_table.h"
#else
#include "moves_by_digit.h"
#endif

/* Play `count` games, adding to outlasted[t] those not yet won after t moves.
 * `draws` is overwritten, and needs WIDEST_VECTOR spare places for padding. */
FUNCTION void play_draws(uint32_t *draws, int count, uint64_t *outlasted)
{
    Vector counts[5] = {NONE, NONE, NONE, NONE, NONE};
    for (int i = 0; i < LANES8; i++)
        draws[count + i] = QUICKEST_WIN;
    /* A pass of its own, or a CPU cannot see far enough ahead to overlap the next. */
    for (int first = 0; first < count; first += LANES8) {
        split_off_opening(draws + first);
        split_off_opening(draws + first + LANES8 / 2);
    }

    for (int first = 0; first < count; first += LANES8) {
        Vector lines[8], once[2] = {NONE, NONE}, twice[2] = {NONE, NONE};
        Flags playing = ALL_FLAGS;
        find_lines(draws + first, lines);
        UNROLL
        for (int move = 0; move < 8; move++) {
            int player = move & 1;
            if (move >= 4) { /* A win takes five moves. */
                playing = IF_DISJOINT8(playing, twice[player], lines[move]);
                counts[move - 4] = COUNT8(counts[move - 4], playing);
            }
            twice[player] = OR(twice[player], AND(once[player], lines[move]));
            once[player] = OR(once[player], lines[move]);
        }
        /* X takes the last cell, which completes any line that O has not marked. */
        counts[4] = COUNT8(counts[4], IF_DISJOINT8(playing, XOR(once[1], ALL), ALL));
    }

    UNROLL
    for (int i = 0; i < 5; i++) {
        outlasted[i] += count;
        outlasted[i + 5] += TOTAL8(counts[i]);
    }
}

/* Store the draws that random.randrange(9!) would keep; return where they end. */
INLINE uint32_t *sift(const uint32_t *state, int count, uint32_t *draws)
{
    UNROLL
    for (; count >= LANES32; count -= LANES32, state += LANES32)
        draws = KEEP32_BELOW(draws, nearly_tempered(LOAD(state)), TOO_HIGH);
    if (count) {
        uint32_t last[LANES32];
        STORE(last, nearly_tempered(LOAD(state)));
        for (int i = 0; i < count; i++)
            if (last[i] < TOO_HIGH)
                *draws++ = last[i];
    }
    return draws;
}

/* Play from the twister until the games are played or the words are spent. */
FUNCTION void play_random(Twister *twister, ptrdiff_t games, ptrdiff_t words,
                          uint64_t *outlasted)
{
    uint32_t draws[BATCH + WORDS + WIDEST_VECTOR];
    while (games && words) {
        int count = 0;
        while (count < games && count < BATCH && words) {
            if (twister->used == WORDS)
                twist(twister);
            /* A word makes one game at most, so this never draws too far. */
            ptrdiff_t most = games - count < words ? games - count : words;
            int left = WORDS - twister->used, some = left < most ? left : (int)most;
            const uint32_t *unused = twister->state + twister->used;
            count = (int)(sift(unused, some, draws + count) - draws);
            twister->used += some, words -= some;
        }
        play_draws(draws, count, outlasted);
        games -= count;
    }
}

FUNCTION void play_classic(Job *job, uint64_t block, ptrdiff_t games)
{
    Dice dice = dice_for(job->key, block);
    Twister twister = {.used = WORDS};
    uint64_t outlasted[10] = {0};
    for (uint32_t *word = twister.state; word < twister.state + WORDS; word += 2) {
        const uint64_t bits = draw_word(&dice);
        word[0] = (uint32_t)(bits >> 32), word[1] = (uint32_t)bits;
    }
    play_random(&twister, games, PTRDIFF_MAX, outlasted);
    for (int move = 1; move < 10; move++)
        job->wins[move] += outlasted[move - 1] - outlasted[move];
}
