/* AVX-512 with VBMI, whose byte look-ups reach across the whole vector. */
#include "common.h"

#ifdef HAS_X86_SETS
#define FEATURES "avx512f,avx512bw,avx512vbmi,popcnt"
#include "avx512.h"

#define LOOK_UP8_OF_64(table, index) _mm512_permutexvar_epi8(index, LOAD(table))
#define LOOK_UP8_OF_128(table, index) \
    _mm512_permutex2var_epi8(LOAD(table), index, LOAD((table) + 64))

#include "../kernels/all.h"
DEFINE_TABLE(avx512vbmi);
#endif
