"""The five functions of the assignment."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from cpython.pyport cimport PY_SSIZE_T_MAX
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy
from simd cimport MOVE_ORDERS, WORDS, Twister

from naughts import hw5

include "core/bits.pxi"
include "simd/table.pxi"

include "wizards.pxi"
include "board.pxi"
include "shared_stream.pxi"
include "stretches.pxi"
include "random_play.pxi"
