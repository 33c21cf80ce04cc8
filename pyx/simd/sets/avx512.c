/* AVX-512 without VBMI, as on Skylake and Cascade Lake. */
#include "common.h"

#ifdef HAS_X86_SETS
#define SET avx512
#define FEATURES "avx512f,avx512bw,popcnt"
#include "avx512.h"

#include "../kernels/all.h"
#endif
