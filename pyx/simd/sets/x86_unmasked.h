/* What SSSE3 and AVX2 share for want of mask registers and rotations. */
#include "x86.h"

#define EACH64(value) ON_LANES(set1_epi64x)((long long)(value))
#define ROTATE64_BY_24(v)   \
    ON_LANES(shuffle_epi8)( \
        v, REPEAT128(_mm_set_epi64x(0x0C0B0A09080F0E0D, 0x0403020100070605)))
#define AS_SIGNED32(v) XOR(v, EACH32(0x80000000)) /* In the same order. */
#define IS_BELOW32(v, limit) \
    ON_LANES(cmpgt_epi32)(AS_SIGNED32(EACH32(limit)), AS_SIGNED32(v))

typedef Vector Flags;
#define ALL_FLAGS ALL
#define IF_DISJOINT8(among, a, b) AND(among, ON_LANES(cmpeq_epi8)(AND(a, b), EACH64(0)))
#define COUNT8 ON_LANES(sub_epi8)

INLINE Vector STEP_PAST8(Vector v, Vector taken)
{
    return COUNT8(v, ON_LANES(cmpgt_epi8)(v, ON_LANES(add_epi8)(taken, ALL_FLAGS)));
}
