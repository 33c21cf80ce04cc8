/* What each compiler spells in its own way. */
#ifndef NAUGHTS_COMPILERS_H
#define NAUGHTS_COMPILERS_H

#ifdef _MSC_VER
#include <intrin.h>
static __inline int lowest_index(unsigned long long bits)
{
    unsigned long index;
    if (_BitScanForward(&index, (unsigned long)bits))
        return (int)index;
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return (int)index + 32;
}
#elif defined(__GNUC__)
#define lowest_index __builtin_ctzll
#else
static int lowest_index(unsigned long long bits)
{
    int index = 0;
    while (!(bits >> index & 1))
        index++;
    return index;
}
#endif

#ifdef __GNUC__
#define prefetch __builtin_prefetch
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define prefetch(address) ((void)0)
#define RARELY(condition) (condition)
#endif

#endif
