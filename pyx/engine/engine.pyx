"""The search for a good move on any grid."""

from libc.setjmp cimport jmp_buf, longjmp, setjmp
from libc.stdint cimport UINT64_MAX, int16_t, int32_t, int64_t
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs, calloc, free, malloc, qsort
from libc.string cimport memcpy, memset
from naughts._native.core cimport Position
from simd cimport MAX_CELLS, Change, Judge, Moves, Network, Totals, View

include "core/bits.pxi"
include "core/budget.pxi"
include "core/marks.pxi"
include "simd/table.pxi"

include "shapes.pxi"
include "patterns.pxi"
include "network.pxi"
include "table.pxi"
include "threat_search.pxi"
include "alpha_beta.pxi"
include "root_search.pxi"
