/* Games of five in a row between two `medium` sides, one at a time, with a bit of a
 * vector for each window. _pure/simulation/gomoku.py plays the same games. */

enum { FIVE = 5, MOST_CELLS = 225, MOST_WINDOWS = 572 }; /* Those of 15x15. */
enum { PARTS = (MOST_WINDOWS - 1) / (8 * LANES8) + 1, NO_GAP = MOST_CELLS, TWO_GAPS };

typedef struct {
    Vector parts[PARTS];
} Windows;

/* Each side's marks in each window, modulo 4. They stay in registers. */
typedef struct {
    Windows ones[2], twos[2];
} Counts;

/* The open cells, and where each cell is among them, or 0 if it is taken. */
typedef struct {
    uint8_t cells[MOST_CELLS], places[MOST_CELLS];
} Open;

typedef struct {
    Windows through[MOST_CELLS];
    Span windows[MOST_WINDOWS];
    Open open;
} Gomoku;

/* Return the windows where that is the side's fourth mark, and the other has none. */
INLINE Windows count_mark(Counts *counts, const Windows *through, int side)
{
    Windows *ones = counts->ones, *twos = counts->twos, fours;
    for (int i = 0; i < PARTS; i++) {
        Vector carry = AND(ones[side].parts[i], through->parts[i]);
        fours.parts[i] = AND_NOT(AND(twos[side].parts[i], carry), ones[!side].parts[i]);
        ones[side].parts[i] = XOR(ones[side].parts[i], through->parts[i]);
        twos[side].parts[i] = XOR(twos[side].parts[i], carry);
    }
    return fours;
}

/* The place of the open cell in these windows, if they all have the same one. */
INLINE size_t find_gap(const Gomoku *game, Windows fours)
{
    Vector any = NONE;
    for (int i = 0; i < PARTS; i++)
        any = OR(any, fours.parts[i]);
    if (!RARELY(ANY(any)))
        return NO_GAP;
    uint32_t words[PARTS * LANES32];
    uint64_t busy = (1ULL << PARTS * LANES32) - 1;
    for (int i = 0; i < PARTS; i++) {
        STORE(words + i * LANES32, fours.parts[i]);
        busy ^= (uint64_t)BELOW32(fours.parts[i], 1) << i * LANES32;
    }
    for (size_t gap = NO_GAP;;) {
        const int word = lowest_index(busy) ^ BYTE_FLIP / 4;
        const Span window = game->windows[32 * word + lowest_index(words[word])];
        size_t place = 0;
        for (size_t i = 0; i < FIVE; i++)
            place += game->open.places[window.first + i * window.step];
        if (gap != NO_GAP && gap != place)
            return TWO_GAPS;
        gap = place;
        words[word] &= words[word] - 1;
        if (!(busy &= busy - !words[word]))
            return gap;
    }
}

/* Mark the open cell at this place, and return the gap that this leaves. */
INLINE size_t take(Gomoku *game, Counts *counts, size_t place, size_t count, int side)
{
    const size_t cell = game->open.cells[place], last = game->open.cells[count - 1];
    game->open.cells[place] = (uint8_t)last;
    game->open.places[last] = (uint8_t)place;
    game->open.places[cell] = 0;
    return find_gap(game, count_mark(counts, &game->through[cell], side));
}

FUNCTION void play_gomoku(Job *job, uint64_t block, ptrdiff_t games)
{
    const Layout *layout = &job->layout;
    Gomoku game = {0};
    Counts start = {0};
    Open open = {0};
    for (int span = 0, n = 0; span < layout->span_count; span++)
        for (Span next = layout->spans[span]; next.windows--; next.first += next.step) {
            for (int i = 0; i < FIVE; i++) {
                uint8_t *bytes = (uint8_t *)&game.through[next.first + i * next.step];
                bytes[n / 8 ^ BYTE_FLIP % 4] |= 1 << n % 8;
            }
            game.windows[n++] = next;
        }
    for (int cell = 0, place = 0; cell < layout->cell_count; cell++)
        if (layout->sides[cell] >= 0)
            count_mark(&start, &game.through[cell], layout->sides[cell]);
        else
            open.cells[open.places[cell] = (uint8_t)place++] = (uint8_t)cell;

    for (Dice dice = dice_for(job->key, block); games; games--) {
        Counts counts = start;
        size_t count = layout->open_count, gap = NO_GAP, place;
        game.open = open;
        while (count && gap != TWO_GAPS) {
            const uint64_t bits = draw_word(&dice); /* Half for each side. */
            place = RARELY(gap != NO_GAP) ? gap : scale(&dice, bits >> 32, count);
            gap = take(&game, &counts, place, count--, 0);
            if (!count || gap == TWO_GAPS)
                break;
            place = RARELY(gap != NO_GAP) ? gap : scale(&dice, (uint32_t)bits, count);
            gap = take(&game, &counts, place, count--, 1);
        }
        if (gap == TWO_GAPS) /* One is filled, and the other wins. */
            job->wins[layout->open_count - count + 2]++;
    }
}
