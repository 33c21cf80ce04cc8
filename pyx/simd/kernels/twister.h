/* MT19937, word for word as in Python's `random`, but a vector of words at a time. */

enum { FAR_WORD = 397 };

INLINE void twist_vector(uint32_t *words, const uint32_t *far_words)
{
    Vector next = LOAD(words + 1);
    Vector joined = XOR(next, AND(XOR(LOAD(words), next), EACH32(0x80000000)));
    STORE(words,
          XOR(XOR(LOAD(far_words), IF_ODD32(next, 0x9908B0DF)), RIGHT32(joined, 1)));
}

FUNCTION void twist(Twister *twister)
{
    uint32_t *state = twister->state;
    size_t i = LANES32;
    twist_vector(state, state + FAR_WORD);
    STORE(state + WORDS, LOAD(state)); /* Reads off the end now wrap around. */
    UNROLL
    for (; i + FAR_WORD < WORDS; i += LANES32)
        twist_vector(state + i, state + i + FAR_WORD);
    UNROLL
    for (; i < WORDS; i += LANES32)
        twist_vector(state + i, state + (i + FAR_WORD - WORDS));
    twister->used = 0;
}

/* Skip ahead, by the XOR of the states at these gaps. tools/jumps.py works them out. */
FUNCTION void jump(Twister *twister, const uint8_t *gaps)
{
    enum { TWISTS = 33, AT_ONCE = 13 }; /* Those vectors stay in registers. */
    uint32_t words[TWISTS * WORDS];
    Twister ahead = *twister;
    for (int i = 0; i < TWISTS; i++, twist(&ahead))
        memcpy(words + i * WORDS, ahead.state, sizeof *words * WORDS);
    for (int first = 0; first < WORDS; first += AT_ONCE * LANES32) {
        Vector sum[AT_ONCE] = {0};
        const uint32_t *state = words + first;
        for (const uint8_t *gap = gaps; *gap; state += *gap++)
            for (int i = 0; i < AT_ONCE; i++)
                sum[i] = XOR(sum[i], LOAD(state + *gap + i * LANES32));
        memcpy(twister->state + first, sum, sizeof sum);
    }
}

/* Three of the four steps that make a state word an output. */
INLINE Vector nearly_tempered(Vector words)
{
    words = XOR(words, RIGHT32(words, 11));
    words = XOR(words, AND(LEFT32(words, 7), EACH32(0x9D2C5680)));
    return XOR(words, AND(LEFT32(words, 15), EACH32(0xEFC60000)));
}
