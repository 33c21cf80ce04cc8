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
} Batch;

/* With too much, the cause is among the marked cells; otherwise among the rest. */
INLINE Vector narrowed(Vector undecided, Vector marked, Vector too_much)
{
    return AND_NOT(undecided, XOR(marked, too_much));
}

/* Give the side to move a random half of the open cells, rounded up, and the other
 * side the rest. Return the games in which that came out exact: 94% or more, or
 * with `every_deal` all of them. */
INLINE Vector deal(Batch batch, int every_deal, Sfc64 *generator)
{
    const int count = batch.layout->open_count;
    Vector *dealt = batch.spare, *undecided = (Vector *)batch.undecided;
    Vector *carries = undecided + count, digits[MAX_DIGITS], inexact, too_many;
    for (int i = 0; i < count; i++) {
        dealt[i] = draw(generator);
        undecided[i] = ALL;
    }
    for (int redraws = bit_length(count) + 2;; redraws--) {
        add_up(dealt, count, carries, digits);
        compare(digits, bit_length(count), (count + 1) / 2, &inexact, &too_many);
        if (every_deal ? !ANY(inexact) : !redraws)
            break;
        for (int i = 0; i < count; i++) {
            Vector left = AND(narrowed(undecided[i], dealt[i], too_many), inexact);
            dealt[i] = XOR(dealt[i], AND(left, draw(generator)));
            undecided[i] = left;
        }
    }
    for (int i = 0; i < count; i++) {
        Pair cells = {{dealt[i], XOR(dealt[i], ALL)}};
        batch.marked[batch.layout->open[i]] = batch.undecided[i] = cells;
    }
    return XOR(inexact, ALL);
}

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

/* Narrow one open cell for one side, and flip its mark if it is still undecided. */
INLINE Vector redraw(Vector *marked, Vector *undecided, Vector has_line, Vector flips)
{
    Vector mark = *marked, left = narrowed(*undecided, mark, has_line);
    *marked = XOR(mark, AND(left, flips));
    return *undecided = left;
}

/* One round of bisection in the chosen games. */
INLINE Pair halve(Batch batch, Pair lines, Vector games, Sfc64 *generator)
{
    for (int i = 0, count = batch.layout->open_count; i < count; i++) {
        Vector *marked = batch.marked[batch.layout->open[i]].of;
        Vector *undecided = batch.undecided[i].of;
        Vector flips = AND(draw(generator), games); /* No cell is both sides'. */
        EACH_SIDE redraw(&marked[side], &undecided[side], lines.of[side], flips);
    }
    return have_lines(batch.layout, batch.marked);
}

/* The games in which narrowing will leave a side more than two undecided cells. */
INLINE Vector crowded(Batch batch, Pair lines)
{
    Pair one = {{NONE, NONE}}, two = one, three = one;
    for (int i = 0; i < batch.layout->open_count; i++) {
        const Vector *marked = batch.marked[batch.layout->open[i]].of;
        const Vector *undecided = batch.undecided[i].of;
        EACH_SIDE {
            Vector left = narrowed(undecided[side], marked[side], lines.of[side]);
            three.of[side] = OR(three.of[side], AND(two.of[side], left));
            two.of[side] = OR(two.of[side], AND(one.of[side], left));
            one.of[side] = OR(one.of[side], left);
        }
    }
    return OR(three.of[0], three.of[1]);
}

/* The last round: of two undecided cells, flip just the one that a coin picks. */
INLINE Pair split_pairs(Batch batch, Pair lines, Pair coins)
{
    for (int i = 0, count = batch.layout->open_count; i < count; i++) {
        Vector *marked = batch.marked[batch.layout->open[i]].of;
        Vector *undecided = batch.undecided[i].of;
        EACH_SIDE {
            Vector coin = coins.of[side];
            Vector left = redraw(&marked[side], &undecided[side], lines.of[side], coin);
            coins.of[side] = XOR(coin, left);
        }
    }
    return have_lines(batch.layout, batch.marked);
}

/* Count the marks that the side places before the one that makes its line. */
INLINE void count_earlier(Batch batch, Pair lines, int side, Vector *digits)
{
    const int count = batch.layout->open_count;
    for (int i = 0; i < count; i++) {
        Vector marked = batch.marked[batch.layout->open[i]].of[side];
        Vector last = AND(batch.undecided[i].of[side], lines.of[side]);
        batch.spare[i] = AND_NOT(marked, last);
    }
    add_up(batch.spare, count, batch.spare, digits);
}

/* Count the wins by move, sorting the games by the lesser of the sides' counts, from
 * its top digit down. In these games, its digits above the last `places` are known to
 * be those of `fewest`. */
FUNCTION void tally(Vector earlier[2][MAX_DIGITS], int places, int fewest,
                    const Pair *games, uint64_t *wins)
{
    Pair racing = *games, behind;
    while (places--) {
        Pair ahead;
        EACH_SIDE ahead.of[side] = AND_NOT(racing.of[side], earlier[side][places]);
        Vector either = OR(ahead.of[0], ahead.of[1]);
        EACH_SIDE behind.of[side] = AND_NOT(racing.of[side], either);
        if (ANY(OR(behind.of[0], behind.of[1])))
            tally(earlier, places, fewest | 1 << places, &behind, wins);
        racing = ahead;
    }
    wins[2 * fewest + 1] += count_games(racing.of[0]); /* The mover wins a tie. */
    wins[2 * fewest + 2] += count_games(AND_NOT(racing.of[1], racing.of[0]));
}

/* Play a block of games, adding to wins[t] those won on move t. Each 64 games have a
 * generator, and a round that a game does not need leaves it alone, so the width of a
 * vector changes nothing. */
FUNCTION void play_bisected(const Layout *layout, uint64_t key, uint64_t block,
                            ptrdiff_t games, int every_deal, void *scratch,
                            uint64_t *wins)
{
    const int count = layout->open_count;
    Pair *marked = scratch, *undecided = marked + layout->cell_count;
    const Batch batch = {layout, marked, undecided, (Vector *)(undecided + count)};
    for (int cell = 0; cell < layout->cell_count; cell++)
        EACH_SIDE marked[cell].of[side] = layout->sides[cell] == side ? ALL : NONE;

    for (uint64_t group = 0; games; group += LANES64) {
        Sfc64 generator = seeded(key, block, group);
        Vector playing = take_games(deal(batch, every_deal, &generator), &games);
        if (every_deal) /* How long that took depends on the width. */
            generator = seeded(~key, block, group);
        Pair lines = have_lines(layout, marked), racing, coins;
        EACH_SIDE racing.of[side] = AND(lines.of[side], playing);
        if (!ANY(OR(racing.of[0], racing.of[1])))
            continue;

        EACH_SIDE coins.of[side] = draw(&generator);
        /* Hardly a batch is done sooner, so these rounds do not stop to ask. */
        for (int rounds = bit_length(count) + 2; rounds; rounds--)
            lines = halve(batch, lines, ALL, &generator);
        while (ANY(playing = AND(playing, crowded(batch, lines))))
            lines = halve(batch, lines, playing, &generator);
        lines = split_pairs(batch, lines, coins);

        Vector earlier[2][MAX_DIGITS];
        EACH_SIDE count_earlier(batch, lines, side, earlier[side]);
        tally(earlier, bit_length((count - 1) / 2), 0, &racing, wins);
    }
}
