/* AVX2. */
#include "common.h"

#ifdef HAS_X86_SETS
#include <immintrin.h>

typedef __m256i Vector;
#define FEATURES "avx2"
#define ON_LANES(name) _mm256_##name
#define ON_BITS(name) _mm256_##name##_si256
#define REPEAT128 _mm256_broadcastsi128_si256
#define LANE_INDEX(lane) (lane)
#include "x86_unmasked.h"

INLINE int ANY(Vector v) { return !_mm256_testz_si256(v, v); }

INLINE Vector IF_ODD32(Vector v, uint32_t then)
{
    /* The permutation reads only the low bits, so it selects by parity. */
    __m256 choices = _mm256_castsi256_ps(EACH64((uint64_t)then << 32));
    return _mm256_castps_si256(_mm256_permutevar_ps(choices, v));
}

#define BELOW32(v, limit) \
    (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(IS_BELOW32(v, limit)))
#define PERMUTE32 _mm256_permutevar8x32_epi32

#include "packing.h"
#include "../kernels/all.h"
DEFINE_TABLE(avx2);
#endif
