/* The engine's network, which _pure/engine/network.py explains. It is in plain loops of
 * fixed lengths, which a compiler turns into each set's own instructions. */

#define EACH_FEATURE for (int i = 0; i < FEATURES_A_SIDE; i++)
#define EACH_INPUT for (int i = 0; i < INPUTS; i++)
#define EACH_OFFER ROLLED for (int i = 0; i < OFFERS; i++)
#define EACH_WANT for (int i = 0; i < INPUTS + OFFERS; i++)
#define EACH_DIRECTION UNROLL for (int d = 0; d < 4; d++)
#define CELL_MASK (MAX_CELLS - 1)

enum { WEIGHT_BITS = 6, POOL_BITS = 3, SCORE_BITS = 4, RATING_BITS = 8 };
enum { INPUTS = 2 * FEATURES_A_SIDE, MAX_HIDDEN = 511, MAX_WANT = 8191 };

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

FUNCTION void weigh(Judge *judge, const Totals *totals, int mover)
{
    const Network *net = judge->net;
    int16_t inputs[INPUTS];
    int32_t lead = 0, draw = 0;
    EACH_SIDE EACH_FEATURE {
        int32_t input = totals->of[mover ^ side][i] >> POOL_BITS;
        inputs[side * FEATURES_A_SIDE + i] = input < INT16_MAX ? input : INT16_MAX;
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        int32_t sum = 0;
        EACH_INPUT sum += net->to_hidden[unit][i] * inputs[i];
        sum = (sum >> WEIGHT_BITS) + net->biases[unit];
        judge->hidden[unit] = sum < 0 ? 0 : sum < MAX_HIDDEN ? sum : MAX_HIDDEN;
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        lead += net->to_outcomes[0][unit] * judge->hidden[unit];
        draw += net->to_outcomes[1][unit] * judge->hidden[unit];
    }
    judge->lead = lead >> SCORE_BITS, judge->draw = draw >> SCORE_BITS;
}

INLINE int16_t *offers_of(Judge *judge, unsigned cell)
{
    return judge->offers[cell + REACH * (cell / judge->cols + judge->cols + REACH + 1)];
}

INLINE void set_offers(Judge *judge, int mover, Moves promising)
{
    const Network *net = judge->net;
    const int cells = (judge->rows + 2 * REACH + 1) * (judge->cols + REACH);
    memset(judge->offers, 0, cells * sizeof *judge->offers);
    for (const int64_t *move = promising.first; move < promising.end; move++) {
        const uint16_t *patterns = judge->views[*move & CELL_MASK].patterns[mover];
        int16_t sum[OFFERS] = {0}, *offers = offers_of(judge, *move & CELL_MASK);
        EACH_DIRECTION EACH_OFFER sum[i] += net->offers_and_uses[patterns[d]][0][i];
        EACH_OFFER offers[i] = 8 * larger(sum[i], 0);
    }
}

FUNCTION void rate_moves(Judge *judge, int mover, Moves moves, Moves promising)
{
    const Network *net = judge->net;
    const ptrdiff_t row = (judge->cols + REACH) * OFFERS;
    const ptrdiff_t steps[] = {OFFERS, row, row + OFFERS, row - OFFERS};
    int16_t wants[INPUTS + OFFERS];
    int32_t sums[INPUTS + OFFERS] = {0};
    for (int unit = 0; unit < HIDDEN; unit++)
        if (judge->hidden[unit])
            EACH_WANT sums[i] += net->to_wants[unit][i] * judge->hidden[unit];
    EACH_WANT wants[i] = -larger(-larger(sums[i] >> WEIGHT_BITS, -MAX_WANT), -MAX_WANT);
    set_offers(judge, mover, promising);
    for (const int64_t *move = moves.first; move < moves.end; move++) {
        const View *view = &judge->views[*move & CELL_MASK];
        const int16_t *offers = offers_of(judge, *move & CELL_MASK);
        int16_t features[INPUTS + OFFERS] = {0};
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
        EACH_DIRECTION {
            const int16_t *uses = net->offers_and_uses[view->patterns[mover][d]][1];
            int16_t near[OFFERS] = {0};
            UNROLL for (int n = 1; n <= REACH; n++) EACH_OFFER
                near[i] += offers[i + n * steps[d]] + offers[i - n * steps[d]];
            /* With the 8 in the offers, this drops 8 bits, in one instruction. */
            EACH_OFFER features[INPUTS + i] += near[i] * (int16_t)(32 * uses[i]) >> 16;
        }
        EACH_WANT rating += wants[i] * features[i];
        judge->ratings[move - moves.first] = rating >> RATING_BITS;
    }
}
