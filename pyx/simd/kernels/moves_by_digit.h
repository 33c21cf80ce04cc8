/* From game numbers to the lines through each move, one digit at a time. */

INLINE void find_lines(const uint32_t *split, Vector *lines)
{
    static const uint8_t MOD_3[16] = {0, 1, 2, 0, 1, 2}, DIV_3[16] = {0, 0, 0, 1, 1, 1};
    Vector digits[2][6], picks[8];
    UNROLL
    for (int half = 0; half < 2; half++) {
        Vector *digit = digits[half];
        digit[1] = LOAD(split + 2 * half * LANES32);
        digit[5] = LOAD(split + (2 * half + 1) * LANES32);
        digit[0] = take_digit(&digit[1], 9, 0);
        UNROLL
        for (int move = 2; move < 5; move++)
            digit[move] = take_digit(&digit[5], 9 - move, 0);
    }
    UNROLL
    for (int move = 0; move < 6; move++)
        picks[move] = NARROW16(digits[0][move], digits[1][move]);
    Vector last_two = AND(RIGHT16(picks[5], 2), EACH8(7));
    picks[5] = AND(picks[5], EACH8(3));
    picks[6] = LOOK_UP8(MOD_3, last_two);
    picks[7] = LOOK_UP8(DIV_3, last_two);

    UNROLL
    for (int move = 0; move < 8; move++) {
        /* A pick counts open slots only. Put the taken ones back, the latest
         * first; each pushes up whatever lies at or beyond it. */
        Vector cell = picks[move];
        UNROLL
        for (int earlier = move - 1; earlier >= 0; earlier--)
            cell = STEP_PAST8(cell, picks[earlier]);
        lines[move] = LOOK_UP8(LINES_THROUGH, cell);
    }
}
