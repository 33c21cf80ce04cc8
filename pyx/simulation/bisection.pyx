"""Blocks of random games, each found by bisection.

This lays the position out; simd/kernels/bisection.h plays the games.
"""

from core.layout cimport lay_out
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset
from naughts._native.position cimport Position
from simd cimport (
    MAX_CELLS,
    SCRATCH_VECTORS,
    WIDEST_VECTOR,
    Layout,
    aligned,
    import_simd,
    simd,
)

import_simd()


cdef struct Run:
    Layout layout
    uint64_t wins[MAX_CELLS + 2]  # The kernel may add 0 to one move too many.


def play_grid(
    Position position not None,
    uint64_t key,
    uint64_t first_block,
    Py_ssize_t block_size,
    Py_ssize_t games,
):
    cdef Py_ssize_t size, vectors = SCRATCH_VECTORS * position.rows * position.cols
    cdef Run *run = <Run *>malloc(sizeof(Run))
    cdef char *memory = <char *>malloc((vectors + 1) * WIDEST_VECTOR)
    cdef char *scratch = aligned(memory)
    try:
        if not run or not memory:
            raise MemoryError
        lay_out(&run.layout, position)
        memset(run.wins, 0, (run.layout.open_count + 2) * sizeof(uint64_t))
        with nogil:
            while games:
                size = min(games, block_size)
                simd.play_bisected(
                    &run.layout, key, first_block, size, False, scratch, run.wins
                )
                games -= size
                first_block += 1
        return [run.wins[move] for move in range(run.layout.open_count + 1)]
    finally:
        free(run)
        free(memory)
