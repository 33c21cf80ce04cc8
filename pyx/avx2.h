/* AVX2 forms of the loops in twister.pxd and lanes.pxd.
 *
 * Only these functions are compiled for AVX2, and they are called only after
 * avx2_available(), so one build runs on every CPU of its architecture. */
#ifndef NAUGHTS_AVX2_H
#define NAUGHTS_AVX2_H

#include <stddef.h>
#include <stdint.h>

/* Each extension has its own switch; naughts._backend sets them at import. */
static int avx2_enabled = 0;

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#include <immintrin.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

#if defined(__GNUC__) || defined(__clang__)
#define AVX2 static inline __attribute__((target("avx2")))
#define UNROLL _Pragma("GCC unroll 9")
#else
#define AVX2 static inline
#define UNROLL
#endif

#define LOAD(from) _mm256_loadu_si256((const __m256i *)(from))
#define STORE(to, value) _mm256_storeu_si256((__m256i *)(to), value)
#define AND _mm256_and_si256
#define OR _mm256_or_si256
#define XOR _mm256_xor_si256
#define EACH8(value) _mm256_set1_epi8((char)(value))
#define EACH16(value) _mm256_set1_epi16((short)(value))
#define EACH32(value) _mm256_set1_epi32((int)(value))

#define TIMES(lanes, factor) _mm256_mullo_epi16(lanes, LOAD(avx2_factors[factor]))

/* For each mask of rejected lanes, how to pack the others, and how many they are. */
static uint32_t avx2_packing[256][8];
static uint8_t avx2_kept[256];
/* Loaded, because gcc turns a constant multiply into several slower shifts. */
static uint16_t avx2_factors[73][16];

static inline int avx2_available(void)
{
#ifdef _MSC_VER
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    /* The system must also save the wide registers: OSXSAVE, AVX, then XCR0. */
    return (basic[2] >> 27 & 3) == 3 && (_xgetbv(0) & 6) == 6 && extended[1] >> 5 & 1;
#else
    return __builtin_cpu_supports("avx2");
#endif
}

static inline void avx2_prepare(void)
{
    for (int rejected = 0; rejected < 256; rejected++) {
        uint8_t kept = 0;
        for (uint32_t lane = 0; lane < 8; lane++)
            if (!(rejected >> lane & 1))
                avx2_packing[rejected][kept++] = lane;
        avx2_kept[rejected] = kept;
    }
    for (uint16_t factor = 0; factor <= 72; factor++)
        for (int lane = 0; lane < 16; lane++)
            avx2_factors[factor][lane] = factor;
}

AVX2 void avx2_twist_eight(uint32_t *words, const uint32_t *far_words)
{
    __m256i next = LOAD(words + 1);
    __m256i joined = XOR(next, AND(XOR(LOAD(words), next), EACH32(0x80000000)));
    /* The permutation reads only the low bits, so this selects by parity. */
    __m256i odd = _mm256_permutevar8x32_epi32(
        _mm256_set1_epi64x((long long)0x9908B0DF00000000ULL), next);
    STORE(words, XOR(XOR(LOAD(far_words), odd), _mm256_srli_epi32(joined, 1)));
}

AVX2 void avx2_twist(uint32_t *state)
{
    avx2_twist_eight(state, state + 397);
    STORE(state + 624, LOAD(state)); /* Reads off the end now wrap around. */
    UNROLL
    for (size_t i = 8; i < 232; i += 8)
        avx2_twist_eight(state + i, state + i + 397);
    UNROLL
    for (size_t i = 232; i < 624; i += 8)
        avx2_twist_eight(state + i, state + i - 227);
}

AVX2 __m256i avx2_tempered(__m256i word)
{
    word = XOR(word, _mm256_srli_epi32(word, 11));
    word = XOR(word, AND(_mm256_slli_epi32(word, 7), EACH32(0x9D2C5680)));
    word = XOR(word, AND(_mm256_slli_epi32(word, 15), EACH32(0xEFC60000)));
    return XOR(word, _mm256_srli_epi32(word, 18));
}

AVX2 void avx2_temper(const uint32_t *state, uint32_t *words)
{
    for (int i = 0; i < 624; i += 8)
        STORE(words + i, avx2_tempered(LOAD(state + i)));
}

/* As sift() in lanes.pxd, for a count that is a multiple of 8. */
AVX2 int avx2_sift(const uint32_t *state, int count, uint32_t *numbers)
{
    uint32_t *end = numbers;
    UNROLL
    for (const uint32_t *last = state + count; state < last; state += 8) {
        __m256i word = avx2_tempered(LOAD(state));
        /* The top 16 bits decide; this average has its sign set if they reach 9! / 8. */
        __m256i too_large = _mm256_avg_epu16(word, EACH16(65535 - 362880 / 8));
        size_t rejected = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(too_large));
        STORE(end, _mm256_permutevar8x32_epi32(_mm256_srli_epi32(word, 13),
                                               LOAD(avx2_packing[rejected])));
        end += avx2_kept[rejected];
    }
    return (int)(end - numbers);
}

/* Remove and return the lowest digit of 16 values, each below 65536 / base. */
AVX2 __m256i avx2_take_digit(__m256i *values, int base)
{
    __m256i quotient = _mm256_mulhi_epu16(*values, EACH16(65535 / base + 1));
    __m256i digit = _mm256_sub_epi16(*values, TIMES(quotient, base));
    *values = quotient;
    return digit;
}

/* Split 16 numbers into their digits in bases 9 to 5, and the rest, below 24.
 * The lanes end up in another order, which no count notices. */
AVX2 void avx2_digits(const uint32_t *numbers, __m256i *digits)
{
    __m256i a = LOAD(numbers), b = LOAD(numbers + 8);
    /* 19 bits overflow a lane, so divide by 72 as an eighth and then a ninth. */
    __m256i low = _mm256_blend_epi16(a, _mm256_slli_epi32(b, 16), 0xAA);
    __m256i eighth =
        _mm256_blend_epi16(_mm256_srli_epi32(a, 3), _mm256_slli_epi32(b, 13), 0xAA);
    digits[5] = _mm256_srli_epi16(_mm256_mulhi_epu16(eighth, EACH16(58255)), 3);
    digits[1] = _mm256_sub_epi16(low, TIMES(digits[5], 72));
    digits[0] = avx2_take_digit(&digits[1], 9);
    UNROLL
    for (int move = 2; move < 5; move++)
        digits[move] = avx2_take_digit(&digits[5], 9 - move);
}

/* As play_numbers() in lanes.pxd, 32 games to a vector. */
AVX2 void avx2_play(const uint32_t *numbers, int count, const uint8_t *lines_through,
                    uint64_t *outlasted)
{
    const __m256i zero = _mm256_setzero_si256();
    const __m256i lines_of =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)lines_through));
    __m256i counts[5] = {zero, zero, zero, zero, zero};

    for (int first = 0; first < count; first += 32) {
        __m256i left[6], right[6], picks[8];
        avx2_digits(numbers + first, left);
        avx2_digits(numbers + first + 16, right);
        UNROLL
        for (int move = 0; move < 6; move++)
            picks[move] = _mm256_packus_epi16(left[move], right[move]);
        __m256i last_two = AND(_mm256_srli_epi16(picks[5], 2), EACH8(7));
        picks[5] = AND(picks[5], EACH8(3));
        picks[6] = _mm256_shuffle_epi8(_mm256_set1_epi64x(0x020100020100), last_two);
        picks[7] = _mm256_shuffle_epi8(_mm256_set1_epi64x(0x010101000000), last_two);
        __m256i playing = _mm256_cmpgt_epi8(EACH8(6), last_two); /* 6 is padding. */

        __m256i once[2] = {zero, zero}, twice[2] = {zero, zero};
        UNROLL
        for (int move = 0; move < 8; move++) {
            /* A pick counts open slots only. Put the taken ones back, the latest
             * first; each pushes up whatever lies at or beyond it. */
            __m256i cell = picks[move];
            UNROLL
            for (int earlier = move - 1; earlier >= 0; earlier--) {
                __m256i before = _mm256_sub_epi8(picks[earlier], EACH8(1));
                cell = _mm256_sub_epi8(cell, _mm256_cmpgt_epi8(cell, before));
            }
            __m256i lines = _mm256_shuffle_epi8(lines_of, cell);
            int player = move & 1;
            if (move >= 4) {
                playing = AND(playing, _mm256_cmpeq_epi8(AND(twice[player], lines), zero));
                counts[move - 4] = _mm256_sub_epi8(counts[move - 4], playing);
            }
            twice[player] = OR(twice[player], AND(once[player], lines));
            once[player] = OR(once[player], lines);
        }
        /* X takes the last cell, which completes any line that O has not marked. */
        playing = AND(playing, _mm256_cmpeq_epi8(once[1], EACH8(0xFF)));
        counts[4] = _mm256_sub_epi8(counts[4], playing);
    }

    for (int move = 4; move < 9; move++) {
        uint64_t sums[4];
        STORE(sums, _mm256_sad_epu8(counts[move - 4], zero));
        outlasted[move + 1] += sums[0] + sums[1] + sums[2] + sums[3];
    }
}

#else /* Other architectures: the switch stays off, so these are never reached. */

#define avx2_available() 0
#define avx2_prepare() ((void)0)
#define avx2_twist(state) ((void)0)
#define avx2_temper(state, words) ((void)0)
#define avx2_sift(state, count, numbers) 0
#define avx2_play(numbers, count, lines_through, outlasted) ((void)0)

#endif
#endif
