# What a search may spend. It runs without the GIL, which it takes only to look for
# Ctrl-C or a stop: so where the mirror raises an error, this only says that it is
# spent. The mirror also reads the clock at every node.

from cpython.exc cimport PyErr_CheckSignals
from cpython.time cimport monotonic

from naughts._shared.stopping import heed_stop


cdef enum:
    NODES_BETWEEN_CLOCKS = 32
    NODES_BETWEEN_SIGNALS = 8192

cdef int64_t NO_NODE_LIMIT = 1LL << 62


cdef struct Budget:
    int64_t nodes
    int64_t max_nodes
    double deadline
    bint is_late


cdef inline Budget budget_for(limit):
    """Its clock starts now."""
    seconds, nodes = limit.seconds, limit.nodes
    cdef int64_t max_nodes = NO_NODE_LIMIT if nodes is None else nodes
    return Budget(0, max_nodes, monotonic() + <double>seconds, False)


cdef inline bint is_spent(const Budget *budget) noexcept nogil:
    return budget.nodes > budget.max_nodes or budget.is_late


cdef inline int look_for_interruptions() except -1 with gil:
    heed_stop()
    return PyErr_CheckSignals()


cdef inline bint take_node(Budget *budget) except -1 nogil:
    """The first node reads the clock, so that no time at all means no search."""
    budget.nodes += 1
    if is_spent(budget):
        return False
    if budget.nodes % NODES_BETWEEN_CLOCKS == 1:
        if monotonic() >= budget.deadline:
            budget.is_late = True
            return False
    if budget.nodes % NODES_BETWEEN_SIGNALS == 0:
        look_for_interruptions()
    return True
