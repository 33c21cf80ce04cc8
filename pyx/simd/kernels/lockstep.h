/* Games on a small grid, one to each bit of a vector, that all make a move at once.
 * _pure/simulation/lockstep.py takes the same steps. */

enum { PLACES = 6 }; /* The binary digits of a number below LOCKSTEP_CELLS. */

/* One vector's worth of games. */
typedef struct {
    const Layout *layout;
    Vector marked[2][LOCKSTEP_CELLS];  /* For each side and cell. */
    Vector threats[2][LOCKSTEP_CELLS]; /* Where a mark would win, if it is open. */
    Vector choices[LOCKSTEP_CELLS];    /* For each cell that was open at the start. */
} Grids;

INLINE void find_threats_of(Grids *grids, int side, const int k)
{
    const Vector *marked = grids->marked[side];
    Vector *threats = grids->threats[side];
    const Span *span = grids->layout->spans, *end = span + grids->layout->span_count;
    for (; span < end; span++) {
        const ptrdiff_t step = span->step, stop = span->first + span->windows * step;
        for (ptrdiff_t first = span->first; first < stop; first += step) {
            Vector all = ALL, all_but_one = ALL;
            for (int i = 0; i < k; i++) {
                all_but_one = OR(all, AND(all_but_one, marked[first + i * step]));
                all = AND(all, marked[first + i * step]);
            }
            for (int i = 0; i < k; i++)
                threats[first + i * step] = OR(threats[first + i * step], all_but_one);
        }
    }
}

FUNCTION void find_threats(Grids *grids, int side)
{
    switch (grids->layout->k) { /* A constant k unrolls. */
    case 3: find_threats_of(grids, side, 3); break;
    case 4: find_threats_of(grids, side, 4); break;
    case 5: find_threats_of(grids, side, 5); break;
    default: find_threats_of(grids, side, grids->layout->k);
    }
}

/* In these games, keep only the choices where this side would win, if there are any.
 * Return the games that have none. */
INLINE Vector prefer_threats(Grids *grids, int side, Vector games)
{
    const int count = grids->layout->open_count;
    const uint16_t *cells = grids->layout->open;
    Vector *choices = grids->choices, *threats = grids->threats[side], any = NONE;
    for (int i = 0; i < count; i++)
        any = OR(any, AND(choices[i], threats[cells[i]]));
    any = AND(any, games);
    for (int i = 0; i < count; i++)
        choices[i] = AND_NOT(choices[i], AND_NOT(any, threats[cells[i]]));
    return XOR(games, any);
}

/* A uniform number from 0 to `last`, by drawing as many digits as that has until the
 * number is not above it. Only the lowest `places` digits can be set. */
INLINE void draw_up_to(const Vector *last, int places, Vector games, Sfc64 generator,
                       Vector *drawn)
{
    Vector wanted[PLACES], any = NONE;
    for (int place = PLACES; place--;) {
        wanted[place] = any = OR(any, last[place]);
        drawn[place] = NONE;
    }
    while (ANY(games)) {
        Vector above = NONE;
        UNROLL for (int place = 0; place < PLACES; place++)
            if (place < places) {
                Vector flips = AND(AND(draw(&generator), wanted[place]), games);
                Vector digit = drawn[place] = XOR(drawn[place], flips);
                Vector differs = XOR(digit, last[place]);
                above = OR(AND(digit, differs), AND_NOT(above, differs));
            }
        games = AND(games, above);
    }
}

/* Keep one of each game's choices, of which it has at most `most`. */
INLINE void choose_one(Grids *grids, int most, Vector games, Sfc64 generator)
{
    const int count = grids->layout->open_count;
    Vector carries[LOCKSTEP_CELLS / 2], last[PLACES + 1], skips[PLACES];
    for (int place = 0; place < PLACES; place++)
        last[place] = NONE;
    add_up(grids->choices, count, carries, last);
    count_down(last, PLACES, games);
    draw_up_to(last, bit_length(most - 1), games, generator, skips);
    for (int i = 0; i < count; i++)
        grids->choices[i] = count_down(skips, PLACES, grids->choices[i]);
}

/* Make a move in the games still being played, and return those that it wins. */
INLINE Vector make_move(Grids *grids, int move, int skill, Vector playing,
                        Sfc64 generator)
{
    const int side = move % 2, count = grids->layout->open_count;
    const uint16_t *cells = grids->layout->open;
    Vector *mine = grids->marked[side], *theirs = grids->marked[!side];
    Vector unforced = playing, won = NONE;
    for (int i = 0; i < count; i++)
        grids->choices[i] = AND_NOT(playing, OR(mine[cells[i]], theirs[cells[i]]));
    if (skill >= TAKES_WINS)
        unforced = prefer_threats(grids, side, unforced);
    if (skill >= BLOCKS_WINS)
        prefer_threats(grids, !side, unforced);
    choose_one(grids, count - move, playing, generator);
    for (int i = 0; i < count; i++) {
        mine[cells[i]] = OR(mine[cells[i]], grids->choices[i]);
        won = OR(won, AND(grids->threats[side][cells[i]], grids->choices[i]));
    }
    find_threats(grids, side);
    return won;
}

/* The 16 digits of the cell just chosen, or of -1 in the games that were over. */
INLINE void note_move(const Grids *grids, Vector playing, Vector *digits)
{
    for (int place = 0; place < 16; place++)
        digits[place] = XOR(playing, ALL);
    for (int i = 0; i < grids->layout->open_count; i++)
        UNROLL for (int place = 0; place < PLACES; place++)
            if (grids->layout->open[i] >> place & 1)
                digits[place] = OR(digits[place], grids->choices[i]);
}

/* Write up to four noted moves in each game's row. */
FUNCTION void write_moves(Vector noted[64], int count, size_t games, int16_t *row,
                          size_t row_length)
{
    uint64_t fours[64][LANES64];
    unslice(noted);
    memcpy(fours, noted, sizeof fours);
    for (size_t game = 0; game < games; game++, row += row_length) {
        const uint64_t four = fours[game % 64][game / 64];
        if (count == 4) /* As a constant, it makes one store. */
            UNROLL for (int i = 0; i < 4; i++)
                row[i] = (int16_t)(four >> 16 * i);
        else
            UNROLL for (int i = 0; i < 3; i++)
                if (i < count)
                    row[i] = (int16_t)(four >> 16 * i);
    }
}

FUNCTION void write_winners(const Vector won[2], size_t games, const Record *record)
{
    const uint32_t results[3] = {'D', record->marks[0], record->marks[1]};
    uint64_t groups[2][LANES64];
    memcpy(groups, won, sizeof groups);
    for (size_t game = 0; game < games; game++) {
        uint64_t first = groups[0][game / 64] >> game % 64 & 1;
        uint64_t second = groups[1][game / 64] >> game % 64 & 1;
        record->winners[game] = results[first + 2 * second];
    }
}

/* Each 64 games have a generator for each move, so a vector's width changes nothing. */
FUNCTION void play_in_lockstep(Job *job, uint64_t block, ptrdiff_t games)
{
    const Layout *layout = &job->layout;
    Record *record = &job->record;
    const int count = layout->open_count, *skills = job->skills;
    Vector noted[64];
    Grids grids;
    grids.layout = layout;
    memset(noted, 0, sizeof noted);
    for (uint64_t group = 0; games; group += LANES64) {
        Vector playing = take_games(&games), won[2] = {NONE, NONE};
        const size_t size = (size_t)count_games(playing);
        EACH_SIDE {
            for (int cell = 0; cell < layout->cell_count; cell++) {
                grids.marked[side][cell] = layout->sides[cell] == side ? ALL : NONE;
                grids.threats[side][cell] = NONE;
            }
            find_threats(&grids, side);
        }
        for (int move = 0; move < count && ANY(playing); move++) {
            const int side = move % 2, earlier = move % 4; /* Moves noted so far. */
            Sfc64 generator = seeded(job->key, block, (uint64_t)move << 32 | group);
            Vector ended = make_move(&grids, move, skills[side], playing, generator);
            job->wins[move + 1] += count_games(ended);
            won[side] = OR(won[side], ended);
            if (record->moves)
                note_move(&grids, playing, noted + 16 * earlier);
            playing = XOR(playing, ended);
            if (record->moves && (earlier == 3 || move + 1 == count || !ANY(playing)))
                write_moves(noted, earlier + 1, size, record->moves + move - earlier,
                            (size_t)count);
        }
        if (record->moves) {
            write_winners(won, size, record);
            record->moves += size * (size_t)count;
            record->winners += size;
        }
    }
}
