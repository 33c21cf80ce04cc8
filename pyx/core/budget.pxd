# What a search may spend. It runs without the GIL, which it takes only to look for
# Ctrl-C. The mirror reads the clock at every node.

from cpython.exc cimport PyErr_CheckSignals
from cpython.module cimport PyImport_ImportModule
from cpython.time cimport monotonic
from libc.stdint cimport int64_t


cdef enum:
    NODES_BETWEEN_CLOCKS = 32
    NODES_BETWEEN_SIGNALS = 8192


cdef struct Budget:
    int64_t nodes
    int64_t max_nodes
    double deadline


cdef inline int count_node(Budget *budget) except -1 nogil:
    """The first node reads the clock, so that no time at all means no search."""
    budget.nodes += 1
    if budget.nodes > budget.max_nodes:
        with gil:
            raise PyImport_ImportModule("naughts._pure.core.budget").OutOfNodesError
    if budget.nodes % NODES_BETWEEN_CLOCKS == 1 and monotonic() >= budget.deadline:
        with gil:
            raise TimeoutError
    if budget.nodes % NODES_BETWEEN_SIGNALS == 0:
        with gil:
            PyErr_CheckSignals()
    return 0
