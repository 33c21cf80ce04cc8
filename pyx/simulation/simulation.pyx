"""Playing and judging games in bulk."""

cimport cython
from cpython.long cimport PyLong_AsLongAndOverflow, PyLong_CheckExact
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memchr, memcpy, memmove, memset
from naughts._native.core cimport Position
from simd cimport BLOCKS_WINS, MAX_CELLS, SCRATCH_VECTORS, TAKES_WINS
from simd cimport Job, Layout, Record, Span

include "core/bits.pxi"
include "core/marks.pxi"
include "core/rays.pxi"
include "core/layout.pxi"
include "core/sfc64.pxi"
include "simd/table.pxi"

include "record.pxi"
include "windows.pxi"
include "blocks.pxi"
include "rollouts.pxi"
include "turns.pxi"
include "boards.pxi"
include "winners.pxi"
include "steps.pxi"
