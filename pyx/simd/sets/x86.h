/* What the x86 sets share. Each defines Vector, FEATURES, and the macros that spell an
 * intrinsic at its width: ON_LANES(add_epi64) and ON_BITS(and). */
#include <immintrin.h>

/* Only these functions use the features, so one build runs on every x86-64. */
#if defined(__GNUC__) || defined(__clang__)
#define INLINE static inline __attribute__((always_inline, target(FEATURES)))
#define FUNCTION static __attribute__((noinline, target(FEATURES)))
#else
#define INLINE static __forceinline
#define FUNCTION static
#endif

#define LOAD(from) ON_BITS(loadu)((const Vector *)(from))
#define STORE(to, v) ON_BITS(storeu)((Vector *)(to), v)
#define AND ON_BITS(and)
#define AND_NOT(a, b) ON_BITS(andnot)(b, a)
#define OR ON_BITS(or)
#define XOR ON_BITS(xor)
#define ADD64 ON_LANES(add_epi64)
#define LEFT64 ON_LANES(slli_epi64)
#define RIGHT64 ON_LANES(srli_epi64)
#define LEFT32 ON_LANES(slli_epi32)
#define RIGHT32 ON_LANES(srli_epi32)
#define SUB16 ON_LANES(sub_epi16)
#define RIGHT16 ON_LANES(srli_epi16)
#define TIMES16 ON_LANES(mullo_epi16)
#define TIMES16_HIGH ON_LANES(mulhi_epu16)
#define MIN8 ON_LANES(min_epu8)
#define MAX8 ON_LANES(max_epu8)
#define NARROW16 ON_LANES(packus_epi16)
#define LOOK_UP8(table, index) \
    ON_LANES(shuffle_epi8)(REPEAT128(_mm_loadu_si128((const __m128i *)(table))), index)

#define TOTAL8(v) total64(ON_LANES(sad_epu8)(v, ON_BITS(setzero)()))

INLINE uint64_t total64(Vector v)
{
    uint64_t lanes[sizeof v / 8], total = 0;
    STORE(lanes, v);
    for (size_t i = 0; i < sizeof v / 8; i++)
        total += lanes[i];
    return total;
}
