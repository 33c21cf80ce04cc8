/* One SFC64 generator, which is far quicker to seed than a Mersenne Twister. */
#include "compilers.h"

#define RANGE32 (1ULL << 32)
enum { WARM_UP = 18 }; /* Draws until neighbouring seeds have nothing in common. */

typedef struct {
    uint64_t a, b, c, counter;
} Dice;

static inline uint64_t draw_word(Dice *dice)
{
    const uint64_t bits = dice->a + dice->b + dice->counter++;
    dice->a = dice->b ^ dice->b >> 11;
    dice->b = 9 * dice->c;
    dice->c = (dice->c << 24 | dice->c >> 40) + bits;
    return bits;
}

static inline Dice dice_for(uint64_t key, uint64_t block)
{
    Dice dice = {key, block, 0, 1};
    for (int i = 0; i < WARM_UP; i++)
        draw_word(&dice);
    return dice;
}

/* Lemire's draw: scale 32 bits, and replace the few that would bias it. */
static inline size_t scale(Dice *dice, uint64_t bits, size_t bound)
{
    uint64_t product = bits * bound;
    /* The first test nearly always spares the division. */
    while (RARELY((uint32_t)product < bound) && (uint32_t)product < RANGE32 % bound)
        product = (draw_word(dice) >> 32) * bound;
    return product >> 32;
}

#define roll(dice, bound) scale(dice, draw_word(dice) >> 32, bound)
