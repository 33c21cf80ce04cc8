"""Holds the table of vector kernels that the other extensions call. See simd/."""

from cpython.pycapsule cimport PyCapsule_New
from simd cimport Kernels, runnable_set

cdef Kernels chosen
_table = PyCapsule_New(&chosen, NULL, NULL)


def runnable():
    """The names of the instruction sets that this CPU can run, best first."""
    names = []
    while runnable_set(len(names)):
        names.append(runnable_set(len(names)).name.decode())
    return names


def use(name):
    """Fill the table from one of those sets, while no kernel is running."""
    global chosen
    chosen = runnable_set(runnable().index(name))[0]
    chosen.prepare()


use("plain")  # So that the table is never empty. naughts._backend then chooses.
