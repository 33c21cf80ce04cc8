/* Taking a vector of game numbers apart, 16 bits to a lane. */

/* Loaded, because gcc turns a multiply by a constant into several slower shifts. */
static Vector factors[43];

FUNCTION void fill_factors(void)
{
    for (unsigned factor = 0; factor < sizeof factors / sizeof *factors; factor++)
        factors[factor] = EACH16(factor);
}

/* Remove and return the lowest digit. The reciprocal has `extra` bits beyond 16, and
 * is exact while value * base stays below 2**(16 + extra). */
INLINE Vector take_digit(Vector *values, unsigned base, int extra)
{
    Vector quotient = TIMES16_HIGH(*values, EACH16(((65536u << extra) - 1) / base + 1));
    if (extra)
        quotient = RIGHT16(quotient, extra);
    Vector digit = SUB16(*values, TIMES16(quotient, factors[base]));
    *values = quotient;
    return digit;
}

/* Turn two vectors of draws into one of n % 72, which makes two moves, and one of
 * n / 72, where n is the game's number. */
INLINE void split_off_opening(uint32_t *draws)
{
    Vector a = LOAD(draws), b = LOAD(draws + LANES32);
    /* 19 bits overflow a lane, so divide by 8 first, and then by 9. */
    Vector rest = OR(RIGHT32(a, 16), AND(b, EACH32(0xFFFF0000)));
    Vector low_bits = RIGHT16(OR(AND(a, EACH32(0xFFFF)), LEFT32(b, 16)), 13);
    low_bits = XOR(low_bits, RIGHT16(rest, 15)); /* The last step of tempering. */
    STORE(draws, OR(LEFT32(take_digit(&rest, 9, 3), 3), low_bits));
    STORE(draws + LANES32, rest);
}
