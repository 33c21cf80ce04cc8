/* AVX-512 without VBMI, as on Skylake and Cascade Lake. */
#include "common.h"

#ifdef HAS_X86_SETS
#define FEATURES "avx512f,avx512bw,popcnt"
#include "avx512.h"

#include "../kernels/all.h"
DEFINE_TABLE(avx512);
#endif
