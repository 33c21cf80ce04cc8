"""A position, and what can be told from one at a glance."""

cimport cython
from cpython.list cimport PyList_New
from cpython.long cimport PyLong_AsLongAndOverflow, PyLong_CheckExact
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport Py_TYPE, PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport int8_t, uint16_t
from libc.string cimport memcmp, memcpy, memset
from simd cimport MAX_CELLS

include "marks.pxi"
include "rays.pxi"
include "symmetries.pxi"

include "position.pxi"
include "lines.pxi"
include "tactics.pxi"
