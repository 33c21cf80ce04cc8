/* SSSE3: the oldest x86 set that can look bytes up in a table. */
#include "common.h"

#ifdef HAS_X86_SETS
#include <immintrin.h>

typedef __m128i Vector;
#define FEATURES "ssse3"
#define ON_LANES(name) _mm_##name
#define ON_BITS(name) _mm_##name##_si128
#define REPEAT128(v) (v)
#define LANE_INDEX(lane) (0x03020100 + 0x04040404 * (lane))
#include "x86_unmasked.h"

#define ANY(v) (_mm_movemask_epi8(_mm_cmpeq_epi8(v, EACH64(0))) != 0xFFFF)
#define IF_ODD32(v, then) \
    _mm_sign_epi32(_mm_set1_epi32((int)(then)), AND(v, _mm_set1_epi32(1)))
#define BELOW32(v, limit) \
    (unsigned)_mm_movemask_ps(_mm_castsi128_ps(IS_BELOW32(v, limit)))
#define PERMUTE32 _mm_shuffle_epi8

#include "packing.h"
#include "../kernels/all.h"
DEFINE_TABLE(ssse3);
#endif
