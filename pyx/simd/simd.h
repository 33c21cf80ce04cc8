/* The table of vector kernels, which is all that the Cython code sees of them. */
#ifndef NAUGHTS_SIMD_H
#define NAUGHTS_SIMD_H

#include <stddef.h>
#include <stdint.h>

#if (defined(__x86_64__) && defined(__SSE2__)) || \
    (defined(_M_X64) && !defined(_M_ARM64EC))
#define HAS_X86_SETS
#elif (defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)) || \
    defined(_M_ARM64)
#define HAS_NEON
#endif

enum {
    WIDEST_VECTOR = 64, /* In bytes. */
    WORDS = 624,        /* In MT19937's state. */
    MOVE_ORDERS = 362880,
    MAX_CELLS = 64 * 64,
    SCRATCH_VECTORS = 5,  /* A cell, for play_bisected. */
    LOCKSTEP_CELLS = 64,  /* The most that play_in_lockstep takes. */
    SHUFFLED_CELLS = 127, /* The most that play_shuffled takes. */
};

typedef struct {
    uint32_t state[WORDS + WIDEST_VECTOR / 4]; /* A last vector may overhang. */
    int used;
} Twister;

/* Up to k windows of k cells, each one step on from the last. */
typedef struct {
    uint16_t first;
    uint8_t step, windows;
} Span;

/* A position. Side 0 is to move. */
typedef struct {
    int k, cell_count, open_count, span_count;
    int8_t sides[MAX_CELLS]; /* Whose mark each cell has, or -1. */
    uint16_t open[MAX_CELLS];
    Span spans[4 * MAX_CELLS]; /* They hold every window that could become a line. */
} Layout;

/* A side's skill, as in _shared/skills.py. At 0 it plays at random. */
enum { TAKES_WINS = 1, BLOCKS_WINS = 2 };

/* Where the next game is to be written. It starts as a row of -1 and a 'D'. */
typedef struct {
    int16_t *moves; /* A row has an item for each open cell. NULL to write nothing. */
    uint32_t *winners;
    uint32_t marks[2]; /* 'X' or 'O' for each side. */
} Record;

/* What a run's blocks share. */
typedef struct {
    Layout layout;
    int skills[2];
    uint64_t key, wins[MAX_CELLS + 2]; /* Item t is the games won on move t. */
    Record record;
    void *scratch;
} Job;

/* The engine's network. See _pure/engine/network.py. */
enum { PATTERNS = 2 * 13 * 13 + 121 * 122 / 2, FEATURES_A_SIDE = 32, HIDDEN = 32 };
enum { OFFERS = 16, REACH = 3, PADDED_CELLS = (64 + 2 * REACH + 1) * (64 + REACH) };

typedef struct {
    int16_t by_pattern[PATTERNS][FEATURES_A_SIDE], thresholds[FEATURES_A_SIDE];
    int16_t to_hidden[HIDDEN][2 * FEATURES_A_SIDE], biases[HIDDEN];
    int16_t to_outcomes[2][HIDDEN], to_wants[HIDDEN][2 * FEATURES_A_SIDE + OFFERS];
    int16_t offers_and_uses[PATTERNS][2][OFFERS];
} Network;

/* What each side sees from a cell, in four directions. A shape is a nibble. */
typedef struct {
    uint16_t patterns[2][4], shapes[2];
} View;

typedef struct {
    View before;
    uint16_t cell, direction, after[2];
} Change;

/* A list of moves. Each is its cell, under its luck, under any merit that is added. */
typedef struct {
    int64_t *first, *end;
} Moves;

typedef struct {
    int32_t of[2][FEATURES_A_SIDE];
} Totals;

/* The network's work on one grid. The offers lie within a blank border, REACH wide. */
typedef struct {
    int16_t offers[PADDED_CELLS][OFFERS], hidden[HIDDEN];
    int32_t rows, cols, lead, draw, ratings[MAX_CELLS];
    const Network *net;
    const View *views;
} Judge;

typedef struct {
    const char *name;
    void (*prepare)(void);
    void (*play_random)(Twister *twister, ptrdiff_t games, ptrdiff_t words,
                        uint64_t *outlasted);
    void (*jump)(Twister *twister, const uint8_t *gaps);
    /* In the order of _shared/blocks.py. Each plays a block, and adds to the wins. */
    void (*methods[5])(Job *job, uint64_t block, ptrdiff_t games);
    void (*add_changes)(const Network *net, const Change *change, const Change *end,
                        Totals *totals);
    void (*weigh)(Judge *judge, const Totals *totals, int mover);
    void (*rate_moves)(Judge *judge, int mover, Moves moves, Moves promising);
} Kernels;

/* The instruction sets that this CPU can run, best first, and then NULL. */
const Kernels **runnable_sets(void);

#endif
