/* NEON, which every 64-bit ARM CPU has. To MSVC a vector is a union, so operators do
 * not compile, and a list in braces fills the wrong lanes. */
#include "common.h"

#ifdef HAS_NEON
#include <arm_neon.h>

typedef uint8x16_t Vector;
#ifdef _MSC_VER
#define INLINE static __forceinline
#else
#define INLINE static inline __attribute__((always_inline))
#endif
#define FUNCTION static
#define LANE_INDEX(lane) (0x03020100 + 0x04040404 * (lane))
#define PERMUTE32 vqtbl1q_u8

#define U16 vreinterpretq_u16_u8
#define U32 vreinterpretq_u32_u8
#define U64 vreinterpretq_u64_u8
#define FROM16 vreinterpretq_u8_u16
#define FROM32 vreinterpretq_u8_u32
#define FROM64 vreinterpretq_u8_u64

#define LOAD(from) vld1q_u8((const uint8_t *)(from))
#define STORE(to, v) vst1q_u8((uint8_t *)(to), v)
#define AND vandq_u8
#define AND_NOT vbicq_u8
#define OR vorrq_u8
#define XOR veorq_u8
#define ANY(v) (vmaxvq_u32(U32(v)) != 0)

#define EACH64(value) FROM64(vdupq_n_u64(value))
#define ADD64(a, b) FROM64(vaddq_u64(U64(a), U64(b)))
#define LEFT64(v, by) FROM64(vshlq_n_u64(U64(v), by))
#define RIGHT64(v, by) FROM64(vshrq_n_u64(U64(v), by))

#define LEFT32(v, by) FROM32(vshlq_n_u32(U32(v), by))
#define RIGHT32(v, by) FROM32(vshrq_n_u32(U32(v), by))
#define IF_ODD32(v, then) \
    FROM32(vandq_u32(vtstq_u32(U32(v), vdupq_n_u32(1)), vdupq_n_u32(then)))

#define SUB16(a, b) FROM16(vsubq_u16(U16(a), U16(b)))
#define RIGHT16(v, by) FROM16(vshlq_u16(U16(v), vdupq_n_s16((int16_t)-(by))))
#define TIMES16(a, b) FROM16(vmulq_u16(U16(a), U16(b)))
#define NARROW16 vuzp1q_u8

#define LOOK_UP8(table, index) vqtbl1q_u8(LOAD(table), index)
#define MIN8 vminq_u8
#define MAX8 vmaxq_u8
#define TOTAL8 vaddlvq_u8

typedef Vector Flags;
#define ALL_FLAGS ALL
#define IF_DISJOINT8(among, a, b) vbicq_u8(among, vtstq_u8(a, b))
#define COUNT8 vsubq_u8

INLINE Vector ROTATE64_BY_24(Vector v)
{
    return FROM64(vsriq_n_u64(vshlq_n_u64(U64(v), 24), U64(v), 40));
}

INLINE unsigned BELOW32(Vector v, uint32_t limit)
{
    static const uint32_t lane_bits[] = {1, 2, 4, 8};
    uint32x4_t below = vcltq_u32(U32(v), vdupq_n_u32(limit));
    return vaddvq_u32(vandq_u32(below, vld1q_u32(lane_bits)));
}

INLINE Vector TIMES16_HIGH(Vector a, Vector b)
{
    uint32x4_t low = vmull_u16(vget_low_u16(U16(a)), vget_low_u16(U16(b)));
    uint32x4_t high = vmull_high_u16(U16(a), U16(b));
    return FROM16(vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high)));
}

INLINE Vector STEP_PAST8(Vector v, Vector taken)
{
    return COUNT8(v, vcgeq_u8(v, taken));
}

#include "packing.h"
#include "../kernels/all.h"
DEFINE_TABLE(neon);
#endif
