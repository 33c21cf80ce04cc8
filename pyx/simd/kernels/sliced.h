/* Arithmetic on bit-sliced numbers: a vector for each binary digit, lowest first, with
 * one bit for each game. */

enum { MAX_DIGITS = 13 }; /* Enough to count the cells. */

INLINE int bit_length(int number)
{
    int length = 0;
    while (number >> length)
        length++;
    return length;
}

/* Add up each game's bits with full adders. `carries` may be `bits`. */
FUNCTION void add_up(const Vector *bits, int count, Vector *carries, Vector *digits)
{
    for (; count; count /= 2, bits = carries) {
        Vector sum = count & 1 ? bits[count - 1] : NONE;
        for (int i = 0; i < count / 2; i++) {
            Vector a = bits[2 * i], differ = XOR(a, bits[2 * i + 1]);
            carries[i] = XOR(a, AND(differ, XOR(a, sum)));
            sum = XOR(sum, differ);
        }
        *digits++ = sum;
    }
}

/* Take one from the number in these games, and return those in which it was 0. */
INLINE Vector count_down(Vector *digits, int places, Vector games)
{
    for (int place = 0; place < places; place++) {
        digits[place] = XOR(digits[place], games);
        games = AND(games, digits[place]);
    }
    return games;
}

#define SWAP_BLOCKS(by, lower_halves)                                        \
    for (int first = 0; first < 64; first += 2 * by)                         \
        for (Vector *a = digits + first; a < digits + first + by; a++) {     \
            Vector swap = AND(XOR(RIGHT64(*a, by), a[by]), lower_halves);    \
            *a = XOR(*a, LEFT64(swap, by)), a[by] = XOR(a[by], swap);        \
        }

/* Transpose 64 digits, so that lane i of digits[j] is the number in game 64 i + j. */
INLINE void unslice(Vector digits[64])
{
    SWAP_BLOCKS(32, EACH64(0xFFFFFFFF))
    SWAP_BLOCKS(16, EACH32(0xFFFF))
    SWAP_BLOCKS(8, EACH16(0xFF))
    SWAP_BLOCKS(4, EACH8(0x0F))
    SWAP_BLOCKS(2, EACH8(0x33))
    SWAP_BLOCKS(1, EACH8(0x55))
}

INLINE uint64_t count_games(Vector games)
{
    static const uint8_t BITS_IN[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    Vector low = AND(games, EACH8(15)), high = AND(RIGHT64(games, 4), EACH8(15));
    return TOTAL8(ADD64(LOOK_UP8(BITS_IN, low), LOOK_UP8(BITS_IN, high)));
}

/* A vector's worth of games, or *wanted if that is fewer. Take their number from it. */
INLINE Vector take_games(ptrdiff_t *wanted)
{
    uint64_t groups[LANES64];
    for (int i = 0; i < LANES64; i++) {
        groups[i] = *wanted < 64 ? (1ULL << *wanted) - 1 : UINT64_MAX;
        *wanted = *wanted < 64 ? 0 : *wanted - 64;
    }
    return LOAD(groups);
}
