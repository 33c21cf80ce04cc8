/* Random games from any position, one to each bit of a vector. The method is in
 * docs/internals/simulation.md. _pure/simulation/bisection.py takes the same steps. */

/* A vector for each side. The side to move comes first. */
typedef struct {
    Vector of[2];
} Pair;

/* One vector's worth of games. */
typedef struct {
    const Layout *layout;
    Pair *marked;    /* For each cell. */
    Pair *undecided; /* For each open cell. */
    Vector *spare;   /* For each open cell. */
    Pair lines;      /* The games in which a side's marked cells hold a line. */
    Vector together; /* Those in which the sides have the same undecided cells. */
} Batch;

/* Flips for up to four cells: the first, and whether the second and the third differ
 * from it. If either does, the fourth is such that just two are set. */
typedef struct {
    Pair first, second, third;
} Split;

enum { SPLIT_TRIES = 5 }; /* To draw one in which either differs. */

/* A span's windows all overlap, so they factor as a polynomial does in Horner's rule:
 * abc | bcd | cde is ((a | d) & b | de) & c. That is three operations a window. */
INLINE Pair have_lines_of(const Layout *layout, const Pair *marked, const int k)
{
    Pair lines = {{NONE, NONE}};
    const Span *end = layout->spans + layout->span_count;
    for (const Span *span = layout->spans; span < end; span++) {
        const Pair *cell = marked + span->first;
        const ptrdiff_t step = span->step, windows = span->windows;
        Pair any = *cell, tail = {{ALL, ALL}};
        for (int i = 1; i < k; i++) {
            cell += step;
            if (i < windows)
                EACH_SIDE {
                    tail.of[side] = AND(tail.of[side], cell[(k - 1) * step].of[side]);
                    any.of[side] = OR(any.of[side], tail.of[side]);
                }
            EACH_SIDE any.of[side] = AND(any.of[side], cell->of[side]);
        }
        EACH_SIDE lines.of[side] = OR(lines.of[side], any.of[side]);
    }
    return lines;
}

/* The games in which each side has a line. */
FUNCTION Pair have_lines(const Layout *layout, const Pair *marked)
{
    switch (layout->k) { /* A constant k unrolls. */
    case 3: return have_lines_of(layout, marked, 3);
    case 4: return have_lines_of(layout, marked, 4);
    case 5: return have_lines_of(layout, marked, 5);
    default: return have_lines_of(layout, marked, layout->k);
    }
}

INLINE void judge_round(Batch *batch)
{
    batch->lines = have_lines(batch->layout, batch->marked);
    batch->together = AND(batch->together, XOR(batch->lines.of[0], batch->lines.of[1]));
}

/* The first round: a coin for each open cell says which side marks it. */
INLINE void deal(Batch *batch, Sfc64 *generator)
{
    for (int i = 0, count = batch->layout->open_count; i < count; i++) {
        Vector heads = draw(generator);
        batch->marked[batch->layout->open[i]] = (Pair){{heads, XOR(heads, ALL)}};
        batch->undecided[i] = (Pair){{ALL, ALL}};
    }
    batch->together = ALL;
    judge_round(batch);
}

/* With a line, the mark that made it is among the marked cells; otherwise the rest. */
INLINE Vector narrowed(Vector undecided, Vector marked, Vector has_line)
{
    return AND_NOT(undecided, XOR(marked, has_line));
}

/* Narrow one open cell for one side, and flip its mark if it is still undecided. */
INLINE Vector redraw(Vector *marked, Vector *undecided, Vector has_line, Vector flips)
{
    Vector mark = *marked, left = narrowed(*undecided, mark, has_line);
    *marked = XOR(mark, AND(left, flips));
    return *undecided = left;
}

/* One round of bisection in the chosen games. */
INLINE void halve(Batch *batch, Vector games, Sfc64 *generator)
{
    for (int i = 0, count = batch->layout->open_count; i < count; i++) {
        Vector *marked = batch->marked[batch->layout->open[i]].of;
        Vector *undecided = batch->undecided[i].of, flips = AND(draw(generator), games);
        EACH_SIDE redraw(&marked[side], &undecided[side], batch->lines.of[side], flips);
    }
    judge_round(batch);
}

/* The games in which narrowing will leave a side more cells than it can split. */
INLINE Vector crowded(const Batch *batch, Split fours)
{
    Vector too_many = NONE;
    EACH_SIDE {
        Vector at_least[6] = {ALL, NONE, NONE, NONE, NONE, NONE};
        for (int i = 0; i < batch->layout->open_count; i++) {
            Vector left = narrowed(batch->undecided[i].of[side],
                                   batch->marked[batch->layout->open[i]].of[side],
                                   batch->lines.of[side]);
            for (int cells = 5; cells; cells--)
                at_least[cells] = OR(at_least[cells], AND(at_least[cells - 1], left));
        }
        Vector splits = OR(fours.second.of[side], fours.third.of[side]);
        too_many = OR(too_many, OR(at_least[5], AND_NOT(at_least[3], splits)));
    }
    return too_many;
}

/* Any of the six ways to flip two cells of four or, rarely, a useless one. */
INLINE Split draw_split(Sfc64 *generator)
{
    Split drawn = {{{NONE, NONE}}, {{NONE, NONE}}, {{NONE, NONE}}};
    EACH_SIDE {
        Vector *second = &drawn.second.of[side], *third = &drawn.third.of[side];
        drawn.first.of[side] = draw(generator);
        for (int i = 0; i < SPLIT_TRIES; i++) {
            Vector done = OR(*second, *third);
            *second = OR(*second, AND_NOT(draw(generator), done));
            *third = OR(*third, AND_NOT(draw(generator), done));
        }
    }
    return drawn;
}

/* Sides that have the same undecided cells must put them in the same order. */
INLINE Pair shared(Pair bits, Vector together)
{
    bits.of[1] = OR(AND(bits.of[0], together), AND_NOT(bits.of[1], together));
    return bits;
}

/* A round in which each side's few undecided cells take the flips in turn. */
INLINE void split(Batch *batch, Split by)
{
    Pair flips = shared(by.first, batch->together);
    Pair step = shared(by.second, batch->together);
    const Pair third = shared(by.third, batch->together), lines = batch->lines;
    for (int i = 0, count = batch->layout->open_count; i < count; i++) {
        Vector *marked = batch->marked[batch->layout->open[i]].of;
        Vector *undecided = batch->undecided[i].of;
        EACH_SIDE {
            Vector flip = flips.of[side];
            Vector left = redraw(&marked[side], &undecided[side], lines.of[side], flip);
            flips.of[side] = XOR(flip, AND(step.of[side], left));
            step.of[side] = XOR(step.of[side], AND(third.of[side], left));
        }
    }
    judge_round(batch);
}

/* Count the marks that the side places before the one that makes its line. */
INLINE void count_earlier(const Batch *batch, int side, Vector *digits)
{
    const int count = batch->layout->open_count;
    for (int i = 0; i < count; i++) {
        Vector marked = batch->marked[batch->layout->open[i]].of[side];
        Vector last = AND(batch->undecided[i].of[side], batch->lines.of[side]);
        batch->spare[i] = AND_NOT(marked, last);
    }
    add_up(batch->spare, count, batch->spare, digits);
}

/* Count the wins by move, sorting the games by the lesser of the sides' counts, from
 * its top digit down. In these games, its digits above the last `places` are known to
 * be those of `fewest`. A line that would come after the last move is a draw. */
FUNCTION void tally(Vector earlier[2][MAX_DIGITS], int places, int fewest,
                    const Pair *games, int moves, uint64_t *wins)
{
    Pair racing = *games, behind;
    while (places--) {
        const int more = fewest | 1 << places;
        Pair ahead;
        EACH_SIDE ahead.of[side] = AND_NOT(racing.of[side], earlier[side][places]);
        Vector either = OR(ahead.of[0], ahead.of[1]);
        EACH_SIDE behind.of[side] = AND_NOT(racing.of[side], either);
        if (2 * more < moves && ANY(OR(behind.of[0], behind.of[1])))
            tally(earlier, places, more, &behind, moves, wins);
        racing = ahead;
    }
    wins[2 * fewest + 1] += count_games(racing.of[0]); /* The mover wins a tie. */
    if (2 * fewest + 2 <= moves)
        wins[2 * fewest + 2] += count_games(AND_NOT(racing.of[1], racing.of[0]));
}

/* Each 64 games have a generator, and a round that a game does not need leaves it
 * alone, so the width of a vector changes nothing. */
FUNCTION void play_bisected(Job *job, uint64_t block, ptrdiff_t games)
{
    const Layout *layout = &job->layout;
    const int count = layout->open_count;
    Pair *marked = job->scratch, *undecided = marked + layout->cell_count;
    Batch batch = {.layout = layout, .marked = marked, .undecided = undecided,
                   .spare = (Vector *)(undecided + count)};
    for (int cell = 0; cell < layout->cell_count; cell++)
        EACH_SIDE marked[cell].of[side] = layout->sides[cell] == !side ? NONE : ALL;
    const Pair can_win = have_lines(layout, marked);
    Sfc64 generator = seeded(job->key, block, 0);

    for (uint64_t group = LANES64; games && layout->span_count; group += LANES64) {
        Vector playing = take_games(&games), earlier[2][MAX_DIGITS];
        Split fours = draw_split(&generator), pairs = {.second = {{ALL, ALL}}};
        Pair racing;
        EACH_SIDE racing.of[side] = AND(can_win.of[side], playing);
        EACH_SIDE pairs.first.of[side] = draw(&generator);

        deal(&batch, &generator);
        /* Hardly a batch is done sooner, so these rounds do not stop to ask. */
        for (int rounds = bit_length(count); rounds; rounds--)
            halve(&batch, ALL, &generator);
        while (ANY(playing = AND(playing, crowded(&batch, fours))))
            halve(&batch, playing, &generator);
        split(&batch, fours);
        generator = seeded(job->key, block, group); /* Here it overlaps the rest. */
        split(&batch, pairs);

        EACH_SIDE count_earlier(&batch, side, earlier[side]);
        tally(earlier, bit_length(count), 0, &racing, count, job->wins);
    }
}
