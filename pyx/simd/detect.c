/* Which instruction sets this CPU can run. Nothing here needs any of them. */
#include "simd.h"

extern const Kernels naughts_avx512vbmi, naughts_avx512, naughts_avx2, naughts_ssse3,
    naughts_neon, naughts_plain;

#ifdef HAS_X86_SETS

#ifdef _MSC_VER
#include <intrin.h>
#define CPUID(leaf, r) __cpuidex((int *)(r), leaf, 0)
#define SAVED_REGISTERS(low) (low = (unsigned)_xgetbv(0))
#else
#include <cpuid.h>
#define CPUID(leaf, r) __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3])
#define SAVED_REGISTERS(low) __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx")
#endif

enum { EAX, EBX, ECX, EDX };

static int cpu_has(unsigned leaf, int where, int bit)
{
    unsigned registers[4];
    CPUID(0, registers);
    if (registers[EAX] < leaf)
        return 0;
    CPUID(leaf, registers);
    return registers[where] >> bit & 1;
}

/* Wide registers are usable only if the system saves them when it switches tasks. */
static int system_saves(unsigned kinds)
{
    unsigned saved = 0;
    if (cpu_has(1, ECX, 27))
        SAVED_REGISTERS(saved);
    return (saved & kinds) == kinds;
}

#endif

const Kernels **runnable_sets(void)
{
#ifdef HAS_X86_SETS
    int has_avx2 = system_saves(0x06) && cpu_has(7, EBX, 5);
    int has_f_and_bw = system_saves(0xE6) && cpu_has(7, EBX, 16) && cpu_has(7, EBX, 30);
#endif
    const struct {
        const Kernels *kernels;
        int runs;
    } sets[] = {
#ifdef HAS_X86_SETS
        {&naughts_avx512vbmi, has_avx2 && has_f_and_bw && cpu_has(7, ECX, 1)},
        {&naughts_avx512, has_avx2 && has_f_and_bw},
        {&naughts_avx2, has_avx2},
        {&naughts_ssse3, cpu_has(1, ECX, 9)},
#endif
#ifdef HAS_NEON
        {&naughts_neon, 1},
#endif
        {&naughts_plain, 1},
    };
    static const Kernels *runnable[sizeof sets / sizeof *sets + 1];
    for (size_t i = 0, found = 0; i < sizeof sets / sizeof *sets; i++)
        if (sets[i].runs)
            runnable[found++] = sets[i].kernels;
    return runnable;
}
