/* From game numbers to the lines through each move, for sets with wide look-ups.
 *
 * 9! = 72 * 42 * 120, so a number has three parts: an opening of two moves, a middle
 * of two and an ending of four. Tables give each part's moves as places among the
 * slots that are open when it starts, and carry those back to the part before. */

static struct {
    uint8_t lines[2][128], lower[128], higher_row[128];
    uint8_t lines_past_higher[64]; /* A row of 8 for each higher cell. */
} opening;
static struct {
    uint8_t places[2][64], pair_row[64];
    uint8_t past_pair[128]; /* A row of 5 for each pair of places. */
} middle;
static uint8_t ending[4][128];

/* The slots in the order that the number picks them, and then the others, ascending. */
static void pick_slots(int number, int count, int moves, uint8_t *slots)
{
    for (int i = 0; i < count; i++)
        slots[i] = (uint8_t)i;
    for (int move = 0; move < moves; number /= count - move++) {
        int at = move + number % (count - move);
        uint8_t picked = slots[at];
        for (; at > move; at--)
            slots[at] = slots[at - 1];
        slots[move] = picked;
    }
}

static void fill_tables(void)
{
    uint8_t slots[9];
    for (int n = 0; n < 72; n++) {
        pick_slots(n, 9, 2, slots);
        int lower = slots[slots[0] > slots[1]], higher = slots[slots[0] < slots[1]];
        int row = 8 * (higher - 1);
        for (int move = 0; move < 2; move++)
            opening.lines[move][n] = LINES_THROUGH[slots[move]];
        opening.lower[n] = (uint8_t)lower;
        opening.higher_row[n] = (uint8_t)row;
        for (int place = 0; place < 8; place++)
            opening.lines_past_higher[row + place] =
                LINES_THROUGH[place + (place >= higher)];
    }
    for (int n = 0; n < 42; n++) {
        pick_slots(n, 7, 2, slots);
        int lower = slots[slots[0] > slots[1]], higher = slots[slots[0] < slots[1]];
        int row = 5 * (higher * (higher - 1) / 2 + lower);
        for (int move = 0; move < 2; move++)
            middle.places[move][n] = slots[move];
        middle.pair_row[n] = (uint8_t)row;
        for (int place = 0; place < 5; place++)
            middle.past_pair[row + place] = slots[2 + place];
    }
    for (int n = 0; n < 120; n++) {
        pick_slots(n, 5, 4, slots);
        for (int move = 0; move < 4; move++)
            ending[move][n] = slots[move];
    }
}

INLINE void find_lines(const uint32_t *split, Vector *lines)
{
    Vector parts[2][3], places[6];
    UNROLL
    for (int half = 0; half < 2; half++) {
        parts[half][0] = LOAD(split + 2 * half * LANES32);
        parts[half][2] = LOAD(split + (2 * half + 1) * LANES32);
        parts[half][1] = take_digit(&parts[half][2], 42, 2);
    }
    Vector first = NARROW16(parts[0][0], parts[1][0]);
    Vector second = NARROW16(parts[0][1], parts[1][1]);
    Vector third = NARROW16(parts[0][2], parts[1][2]);

    Vector pair_row = LOOK_UP8_OF_64(middle.pair_row, second);
    Vector lower = LOOK_UP8_OF_128(opening.lower, first);
    Vector higher_row = LOOK_UP8_OF_128(opening.higher_row, first);
    UNROLL
    for (int move = 0; move < 2; move++) {
        lines[move] = LOOK_UP8_OF_128(opening.lines[move], first);
        places[move] = LOOK_UP8_OF_64(middle.places[move], second);
    }
    UNROLL
    for (int move = 0; move < 4; move++) {
        Vector place = LOOK_UP8_OF_128(ending[move], third);
        places[2 + move] = LOOK_UP8_OF_128(middle.past_pair, ADD64(pair_row, place));
    }
    UNROLL
    for (int move = 0; move < 6; move++) {
        Vector place = STEP_PAST8(places[move], lower);
        lines[2 + move] =
            LOOK_UP8_OF_64(opening.lines_past_higher, ADD64(higher_row, place));
    }
}
