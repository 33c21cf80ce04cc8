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

/* Split two vectors of numbers into n % 72, which makes two moves, and n / 72. */
INLINE Vector take_opening(const uint32_t *numbers, Vector *rest)
{
    Vector a = LOAD(numbers), b = LOAD(numbers + LANES32);
    /* 19 bits overflow a lane, so divide by 8 first, and then by 9. */
    Vector low_bits = AND(OR(AND(a, EACH32(7)), LEFT32(b, 16)), EACH16(7));
    *rest = OR(RIGHT32(a, 3), LEFT32(RIGHT32(b, 3), 16));
    return OR(LEFT32(take_digit(rest, 9, 3), 3), low_bits);
}
