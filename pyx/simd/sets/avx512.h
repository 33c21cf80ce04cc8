/* The primitives of both AVX-512 sets. They need its F and BW parts only. */
#include <immintrin.h>

typedef __m512i Vector;
#define ON_LANES(name) _mm512_##name
#define ON_BITS(name) _mm512_##name##_si512
#define REPEAT128 _mm512_broadcast_i32x4
#include "x86.h"

#define EACH64(value) _mm512_set1_epi64((long long)(value))
#define ROTATE64_BY_24(v) _mm512_rol_epi64(v, 24)
#define BELOW32(v, limit) _mm512_cmplt_epu32_mask(v, _mm512_set1_epi32((int)(limit)))

typedef __mmask64 Flags;
#define ALL_FLAGS UINT64_MAX
#define IF_DISJOINT8 _mm512_mask_testn_epi8_mask

INLINE int ANY(Vector v) { return _mm512_test_epi32_mask(v, v) != 0; }

INLINE Vector IF_ODD32(Vector v, uint32_t then)
{
    /* The permutation reads only the low bits, so it selects by parity. */
    return _mm512_permutexvar_epi32(v, EACH64((uint64_t)then << 32));
}

INLINE uint32_t *KEEP32_BELOW(uint32_t *to, Vector v, uint32_t limit)
{
    __mmask16 below = BELOW32(v, limit);
    /* In a register: some CPUs compress straight to memory very slowly. */
    STORE(to, _mm512_mask_compress_epi32(v, below, v));
    return to + _mm_popcnt_u32(below);
}

INLINE Vector COUNT8(Vector counts, Flags flags)
{
    return _mm512_mask_add_epi8(counts, flags, counts, _mm512_set1_epi8(1));
}

INLINE Vector STEP_PAST8(Vector v, Vector taken)
{
    return COUNT8(v, _mm512_cmpge_epu8_mask(v, taken));
}
