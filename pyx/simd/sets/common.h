/* What every set builds from its EACH64. */
#include "../simd.h"

#define NONE EACH64(0)
#define ALL EACH64(UINT64_MAX)
#define EACH32(value) EACH64(0x0000000100000001ULL * (value))
#define EACH16(value) EACH64(0x0001000100010001ULL * (value))
#define EACH8(value) EACH64(0x0101010101010101ULL * (value))
