# Included by each extension that has an AVX2 path.

cimport avx2

avx2.avx2_prepare()


def _use_avx2(bint wanted):
    """Switch AVX2 on, if the CPU has it, or off. Return whether it is on."""
    avx2.avx2_enabled = wanted and avx2.avx2_available()
    return avx2.avx2_enabled
