/* Random games that are written down, one to each byte of a vector. The method is in
 * docs/internals/simulation.md. _pure/simulation/shuffle.py takes the same steps. */

enum { NEVER = 128 }; /* As a turn, this and anything above it. */

/* A number below `bound` in each 16-bit lane: Lemire's draw, on 15 bits. It clears the
 * top bit of `fair` in the few lanes that would bias it. */
INLINE Vector draw_below(unsigned bound, Sfc64 *generator, Vector *fair)
{
    Vector bits = AND(draw(generator), EACH16(0x7FFF));
    Vector fraction = AND(TIMES16(bits, EACH16(bound)), EACH16(0x7FFF));
    *fair = AND(*fair, ADD64(fraction, EACH16(0x8000 - 0x8000 % bound)));
    return TIMES16_HIGH(bits, EACH16(2 * bound));
}

/* Put each cell at a random place in the order so far, which moves the later ones on.
 * The result has the top bit of each byte set if that game's order is fair. */
FUNCTION Vector shuffle(Vector *turns, int count, Sfc64 generator)
{
    Vector evens = ALL, odds = ALL;
    for (int i = 0; i < count; i++) {
        Vector even = draw_below(i + 1, &generator, &evens);
        turns[i] = OR(even, LEFT64(draw_below(i + 1, &generator, &odds), 8));
    }
    for (int first = 0; first < count; first += 8) { /* Eight stay in registers. */
        Vector some[8];
        UNROLL for (int i = 0; i < 8; i++) {
            some[i] = turns[first + i];
            for (int j = 0; j < i && first + i < count; j++)
                some[j] = STEP_PAST8(some[j], some[i]);
        }
        for (int later = first + 8; later < count; later++)
            UNROLL for (int i = 0; i < 8; i++)
                some[i] = STEP_PAST8(some[i], turns[later]);
        UNROLL for (int i = 0; i < 8; i++)
            turns[first + i] = some[i];
    }
    return OR(RIGHT16(evens, 8), AND(odds, EACH16(0xFF00)));
}

/* The turn on which a side first has a line: the least, over windows, of the greatest
 * turn. It factors by Horner's rule, as in bisection.h. */
FUNCTION Vector first_line(const Layout *layout, const Vector *turns, int side)
{
    const int k = layout->k;
    Vector taken[SHUFFLED_CELLS], first = ALL;
    for (int cell = 0, i = 0; cell < layout->cell_count; cell++)
        if (layout->sides[cell] < 0) {
            Vector is_theirs = AND(XOR(turns[i], EACH8(side)), EACH8(1));
            taken[cell] = OR(turns[i++], LEFT64(is_theirs, 7));
        } else
            taken[cell] = layout->sides[cell] == side ? NONE : ALL;

    const Span *end = layout->spans + layout->span_count;
    for (const Span *span = layout->spans; span < end; span++) {
        const Vector *cell = taken + span->first;
        Vector any = *cell, tail = NONE;
        for (int i = 1; i < k; i++) {
            cell += span->step;
            if (i < span->windows) {
                tail = MAX8(tail, cell[(k - 1) * span->step]);
                any = MIN8(any, tail);
            }
            any = MAX8(any, *cell);
        }
        first = MIN8(first, any);
    }
    return first;
}

/* Each eight games have a generator, so the width of a vector changes nothing. */
FUNCTION void play_shuffled(Job *job, uint64_t block, ptrdiff_t games)
{
    const Layout *layout = &job->layout;
    Record *record = &job->record;
    const int count = layout->open_count;
    Vector turns[SHUFFLED_CELLS + 8];
    memset(turns, 0, sizeof turns);
    for (uint64_t group = 0; games; group += LANES64) {
        uint8_t fair[LANES8], last[LANES8];
        STORE(fair, shuffle(turns, count, seeded(job->key, block, group)));
        Vector ends = MIN8(first_line(layout, turns, 0), first_line(layout, turns, 1));
        STORE(last, ends);
        /* Every move that comes too late goes to one place, the first after the end. */
        Vector after = ADD64(MIN8(ends, EACH8(count - 1)), EACH8(1));
        for (int i = 0; i < count; i++)
            turns[i] = MIN8(turns[i], after);

        for (int lane = 0; lane < LANES8 && games; lane++) {
            const int at = lane ^ BYTE_FLIP, turn = last[at];
            const uint8_t *column = (const uint8_t *)turns + at;
            int16_t *row = record->moves;
            if (fair[at] < 128)
                continue;
            UNROLL for (int i = 0; i < count; i++)
                row[column[i * LANES8]] = (int16_t)layout->open[i];
            if (turn + 1 < count)
                row[turn + 1] = -1;
            if (turn < NEVER) {
                *record->winners = record->marks[turn % 2];
                job->wins[turn + 1]++;
            }
            record->moves += count, record->winners++, games--;
        }
    }
}
