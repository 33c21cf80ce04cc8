"""Holds the table of vector kernels that the other extensions call. See simd/."""

from cpython.pycapsule cimport PyCapsule_New
from simd cimport Kernels, runnable_sets

cdef const Kernels **sets = runnable_sets()  # Once: CPUID is slow in a virtual machine.
cdef Kernels chosen
_table = PyCapsule_New(&chosen, NULL, NULL)


def runnable():
    """The names of the instruction sets that this CPU can run, best first."""
    names = []
    while sets[len(names)]:
        names.append(sets[len(names)].name.decode())
    return names


def use(name):
    """Fill the table from one of those sets, while no kernel is running."""
    global chosen
    chosen = sets[runnable().index(name)][0]
    chosen.prepare()


use("plain")  # So that the table is never empty. naughts._backend then chooses.
