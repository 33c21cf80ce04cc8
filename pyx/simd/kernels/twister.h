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

/* Skip ahead, by a polynomial from tools/jumps.py. */
FUNCTION void jump(Twister *twister, const uint8_t *polynomial)
{
    Twister ahead = *twister;
    uint32_t words[2 * WORDS], sum[WORDS] = {0};
    for (int term = 0; term < 32 * WORDS; term++) {
        if (term % WORDS == 0) {
            memcpy(words, ahead.state, sizeof sum);
            twist(&ahead);
            memcpy(words + WORDS, ahead.state, sizeof sum);
        }
        if (polynomial[term / 8] >> term % 8 & 1)
            for (int i = 0; i < WORDS; i += LANES32)
                STORE(sum + i, XOR(LOAD(sum + i), LOAD(words + term % WORDS + i)));
    }
    memcpy(twister->state, sum, sizeof sum);
}

/* Three of the four steps that make a state word an output. */
INLINE Vector nearly_tempered(Vector words)
{
    words = XOR(words, RIGHT32(words, 11));
    words = XOR(words, AND(LEFT32(words, 7), EACH32(0x9D2C5680)));
    return XOR(words, AND(LEFT32(words, 15), EACH32(0xEFC60000)));
}
