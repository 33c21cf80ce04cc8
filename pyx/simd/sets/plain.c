/* No vector instructions: a 64-bit word serves, with any compiler and CPU.
 *
 * This file is also the definition of every primitive. The number in a name is the
 * bits in a lane, and all lanes are unsigned. */
#include <string.h>

#include "common.h"

typedef uint64_t Vector;
#define INLINE static inline
#define FUNCTION static

#define LANE(bits, v) ((uint##bits##_t)((v) >> at))
#define LANEWISE(bits, value)                            \
    Vector result = 0;                                   \
    for (int at = 0; at < 64; at += bits)                \
        result |= (Vector)(uint##bits##_t)(value) << at; \
    return result

INLINE Vector LOAD(const void *from) { Vector v; memcpy(&v, from, sizeof v); return v; }
INLINE void STORE(void *to, Vector v) { memcpy(to, &v, sizeof v); }
#define AND(a, b) ((a) & (b))
#define AND_NOT(a, b) ((a) & ~(b))
#define OR(a, b) ((a) | (b))
#define XOR(a, b) ((a) ^ (b))
#define ANY(v) ((v) != 0)

#define EACH64(value) ((Vector)(value))
#define ADD64(a, b) ((a) + (b))
#define LEFT64(v, by) ((v) << (by))
#define RIGHT64(v, by) ((v) >> (by))
#define ROTATE64_BY_24(v) ((v) << 24 | (v) >> 40)

#define LEFT32(v, by) ((v) << (by) & EACH32(UINT32_MAX << (by)))
#define RIGHT32(v, by) ((v) >> (by) & EACH32(UINT32_MAX >> (by)))
#define IF_ODD32(v, then) (((v) & EACH32(1)) * (then)) /* Or else 0. */

/* A bit for each lane that is below the limit. */
#define BELOW32(v, limit) (((uint32_t)(v) < (limit)) | ((v) >> 32 < (limit)) << 1)

/* Store the lanes that are below the limit, in any order, and return where they end.
 * A whole vector may be overwritten. */
INLINE uint32_t *KEEP32_BELOW(uint32_t *to, Vector v, uint32_t limit)
{
    for (int at = 0; at < 64; at += 32) {
        *to = LANE(32, v);
        to += LANE(32, v) < limit;
    }
    return to;
}

/* Neither of these may overflow a lane. */
#define SUB16(a, b) ((a) - (b))
#define NARROW16(a, b) ((a) | (b) << 8) /* Both as bytes, in any fixed order. */

#define RIGHT16(v, by) ((v) >> (by) & EACH16(UINT16_MAX >> (by)))

/* The bottom or the top half of each product. The lanes of `each` are all alike. */
#define TIMES16(v, each) half_products(v, (uint16_t)(each), 0)
#define TIMES16_HIGH(v, each) half_products(v, (uint16_t)(each), 16)

INLINE Vector half_products(Vector v, uint16_t factor, int from)
{
    Vector even = (v & EACH32(0xFFFF)) * factor;
    Vector odd = (v >> 16 & EACH32(0xFFFF)) * factor;
    return (even >> from & EACH32(0xFFFF)) | (odd >> from & EACH32(0xFFFF)) << 16;
}

/* What turns a into b, in just the bytes where b is no greater. */
INLINE Vector to_lesser(Vector a, Vector b)
{
    Vector low_bits = (a | EACH8(128)) - (b & EACH8(127));
    Vector at_least = (a & ~b) | (~(a ^ b) & low_bits);
    return (a ^ b) & (at_least >> 7 & EACH8(1)) * 255;
}

INLINE Vector MIN8(Vector a, Vector b) { return a ^ to_lesser(a, b); }
INLINE Vector MAX8(Vector a, Vector b) { return b ^ to_lesser(a, b); }

/* The table has 16 bytes, and each index is below 16. */
INLINE Vector LOOK_UP8(const uint8_t *table, Vector index)
{
    LANEWISE(8, table[LANE(8, index)]);
}

/* Add one wherever v >= taken. Both are below 128. */
#define STEP_PAST8(v, taken) ((v) + (((v) + (EACH8(128) - (taken))) >> 7 & EACH8(1)))

INLINE uint64_t TOTAL8(Vector v)
{
    return ((v & EACH16(255)) + (v >> 8 & EACH16(255))) * EACH16(1) >> 48;
}

/* A yes or no for each byte. */
typedef Vector Flags;
#define ALL_FLAGS EACH8(1)
#define COUNT8(counts, flags) ((counts) + (flags))

/* Those of the flags for whose bytes a and b have no bit in common. */
INLINE Flags IF_DISJOINT8(Flags among, Vector a, Vector b)
{
    return among & ~((a & b) | ((a & b & EACH8(127)) + EACH8(127))) >> 7;
}

#include "../kernels/all.h"
DEFINE_TABLE(plain);
