/* The engine's network, which _pure/engine/network.py explains. It is in plain loops of
 * fixed lengths, which a compiler turns into each set's own instructions. */

#define EACH_FEATURE for (int i = 0; i < FEATURES_A_SIDE; i++)
#define EACH_INPUT for (int i = 0; i < 2 * FEATURES_A_SIDE; i++)

enum { WEIGHT_BITS = 6, POOL_BITS = 3, SCORE_BITS = 4, RATING_BITS = 8 };
enum { MAX_HIDDEN = 511 };

/* A feature is at most 4 * 127, so this many changes to it fit in 16 bits. */
enum { CHANGES_AT_ONCE = 64 };

INLINE int16_t larger(int16_t a, int16_t b) { return a > b ? a : b; }

FUNCTION void add_changes(const Network *net, const Change *change, const Change *end,
                          Totals *totals)
{
    while (change < end) {
        int16_t gains[2][FEATURES_A_SIDE] = {0};
        for (int n = 0; n < CHANGES_AT_ONCE && change < end; n++, change++)
            EACH_SIDE {
                const uint16_t *patterns = change->before.patterns[side];
                const int16_t *was = net->by_pattern[patterns[change->direction]],
                              *now = net->by_pattern[change->after[side]],
                              *a = net->by_pattern[patterns[change->direction ^ 1]],
                              *b = net->by_pattern[patterns[change->direction ^ 2]],
                              *c = net->by_pattern[patterns[change->direction ^ 3]];
                EACH_FEATURE { /* A feature is larger(row, lack) - lack. */
                    int16_t lack = net->thresholds[i] - a[i] - b[i] - c[i];
                    gains[side][i] += larger(now[i], lack) - larger(was[i], lack);
                }
            }
        EACH_SIDE EACH_FEATURE totals->of[side][i] += gains[side][i];
    }
}

FUNCTION int judge(const Network *net, const Totals *totals, int mover, int16_t *hidden)
{
    int16_t inputs[2 * FEATURES_A_SIDE];
    int32_t score = 0;
    EACH_SIDE EACH_FEATURE {
        int32_t input = totals->of[mover ^ side][i] >> POOL_BITS;
        inputs[side * FEATURES_A_SIDE + i] = input < INT16_MAX ? input : INT16_MAX;
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        int32_t sum = 0;
        EACH_INPUT sum += net->to_hidden[unit][i] * inputs[i];
        sum = (sum >> WEIGHT_BITS) + net->biases[unit];
        hidden[unit] = sum < 0 ? 0 : sum < MAX_HIDDEN ? sum : MAX_HIDDEN;
    }
    for (int unit = 0; unit < HIDDEN; unit++)
        score += net->to_score[unit] * hidden[unit];
    return score >> SCORE_BITS;
}

FUNCTION void rate_moves(const Network *net, const int16_t *hidden, int mover,
                         const View *views, const int64_t *moves, int count,
                         int32_t *ratings)
{
    int16_t wants[2 * FEATURES_A_SIDE];
    int32_t sums[2 * FEATURES_A_SIDE] = {0};
    for (int unit = 0; unit < HIDDEN; unit++)
        if (hidden[unit])
            EACH_INPUT sums[i] += net->to_wants[unit][i] * hidden[unit];
    EACH_INPUT wants[i] = sums[i] >> WEIGHT_BITS;
    for (int move = 0; move < count; move++) {
        const View *view = &views[moves[move] & (MAX_CELLS - 1)];
        int16_t features[2 * FEATURES_A_SIDE];
        int32_t rating = 0;
        EACH_SIDE {
            const uint16_t *patterns = view->patterns[mover ^ side];
            const int16_t *a = net->by_pattern[patterns[0]],
                          *b = net->by_pattern[patterns[1]],
                          *c = net->by_pattern[patterns[2]],
                          *d = net->by_pattern[patterns[3]];
            EACH_FEATURE features[side * FEATURES_A_SIDE + i] =
                larger(a[i] + b[i] + c[i] + d[i] - net->thresholds[i], 0);
        }
        EACH_INPUT rating += wants[i] * features[i];
        ratings[move] = rating >> RATING_BITS;
    }
}
