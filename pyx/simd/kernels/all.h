/* Every kernel, and their table. A file in sets/ includes this after its primitives. */

#if defined(__GNUC__) || defined(__clang__)
#define UNROLL _Pragma("GCC unroll 8")
#define ROLLED _Pragma("GCC unroll 1") /* Or gcc unrolls before it can vectorise. */
#else
#define UNROLL
#define ROLLED
#endif

#include <string.h>

#include "../../core/sfc64.h"

/* Turns a byte's place in its 64-bit lane into its place in memory. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define BYTE_FLIP 7
#else
#define BYTE_FLIP 0
#endif

#define EACH_SIDE for (int side = 0; side < 2; side++)

enum { LANES8 = sizeof(Vector), LANES32 = LANES8 / 4, LANES64 = LANES8 / 8 };

#include "twister.h"
#include "classic.h"

#include "sfc64.h"
#include "sliced.h"
#include "bisection.h"
#include "lockstep.h"
#include "shuffle.h"
#include "gomoku.h"

#include "network.h"

static void prepare(void)
{
    fill_factors();
#ifdef LANE_INDEX
    fill_packing();
#endif
#ifdef LOOK_UP8_OF_128
    fill_tables();
#endif
}

#define DEFINE_TABLE(set)                                          \
    const Kernels naughts_##set = {                                \
        .name = #set,                                              \
        .prepare = prepare,                                        \
        .play_random = play_random,                                \
        .jump = jump,                                              \
        .methods = {play_classic, play_bisected, play_in_lockstep, \
                    play_shuffled, play_gomoku},                   \
        .add_changes = add_changes,                                \
        .weigh = weigh,                                            \
        .rate_moves = rate_moves,                                  \
    }
