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

INLINE void compare(const Vector *digits, int places, int number, Vector *unequal,
                    Vector *above)
{
    *unequal = *above = NONE;
    for (int place = 0; place < places; place++, number >>= 1) {
        *unequal = OR(*unequal, number & 1 ? XOR(digits[place], ALL) : digits[place]);
        *above = number & 1 ? AND(*above, digits[place]) : OR(*above, digits[place]);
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

/* Store the numbers of games 0, 8, 16 and so on as bytes, and shift the digits so that
 * the next call gives those of games 1, 9, 17. */
INLINE void unslice(Vector *digits, const int places, uint8_t numbers[LANES8])
{
    Vector bytes = NONE;
    uint64_t groups[LANES64];
    for (int place = places; place--;) {
        bytes = OR(ADD64(bytes, bytes), AND(digits[place], EACH8(1)));
        digits[place] = RIGHT64(digits[place], 1);
    }
    STORE(groups, bytes);
    for (int group = 0; group < LANES64; group++) /* In any byte order. */
        UNROLL for (int byte = 0; byte < 8; byte++)
            numbers[8 * group + byte] = (uint8_t)(groups[group] >> 8 * byte);
}

INLINE uint64_t count_games(Vector games)
{
    static const uint8_t BITS_IN[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    Vector low = AND(games, EACH8(15)), high = AND(RIGHT64(games, 4), EACH8(15));
    return TOTAL8(ADD64(LOOK_UP8(BITS_IN, low), LOOK_UP8(BITS_IN, high)));
}

/* Keep no more than the first *wanted games, and take their number from it. */
INLINE Vector take_games(Vector games, ptrdiff_t *wanted)
{
    uint64_t groups[LANES64];
    STORE(groups, games);
    *wanted -= (ptrdiff_t)count_games(games);
    for (unsigned bit = 64 * LANES64 - 1; *wanted < 0; bit--) {
        *wanted += groups[bit / 64] >> bit % 64 & 1;
        groups[bit / 64] &= ~(1ULL << bit % 64);
    }
    return LOAD(groups);
}
