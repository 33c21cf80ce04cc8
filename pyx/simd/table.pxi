# `simd` is the table of kernels that simd.pyx holds.

from cpython.pycapsule cimport PyCapsule_GetPointer
from simd cimport WIDEST_VECTOR, Kernels

from naughts._native.simd import _table

cdef const Kernels *simd = <const Kernels *>PyCapsule_GetPointer(_table, NULL)


cdef inline char *aligned(void *memory) noexcept nogil:
    """Where vectors may start, in memory that has WIDEST_VECTOR bytes to spare."""
    return <char *>memory + -<size_t>memory % WIDEST_VECTOR
