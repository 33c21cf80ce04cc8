"""The search for proofs, on grids of up to 64 cells."""

cimport cython
from cpython cimport pythread
from libc.math cimport ilogb
from libc.stdint cimport INT32_MAX, INT32_MIN, UINT64_MAX, int8_t, int16_t, int64_t
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset
from naughts._native.core cimport Position

include "core/bits.pxi"
include "core/budget.pxi"
include "core/marks.pxi"
include "core/rays.pxi"
include "core/sfc64.pxi"
include "core/symmetries.pxi"

include "gaps.pxi"
include "pairing.pxi"
include "table.pxi"
include "proof_search.pxi"
include "proofs.pxi"
