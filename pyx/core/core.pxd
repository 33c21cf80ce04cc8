# The fields of a Position. Kernels cimport it from naughts._native.core, the module
# that holds the class at run time: setup.py shows Cython this file under that name.

cimport cython


@cython.no_gc
cdef class Position:
    cdef readonly int rows, cols, k
    cdef int open_count
    cdef int lead  # How many more marks X has than O.
    cdef char *cells  # The marks, a byte each.
    cdef char small[64]  # Holds them, if they fit, to save an allocation.
    cdef str text  # The same as a str, once that has been asked for.
    cdef str result
    cdef object __weakref__

    cdef Position after(self, int cell)
