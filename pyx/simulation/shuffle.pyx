"""Random games that are written down, each found from a whole order of the cells.

This lays the position out; simd/kernels/shuffle.h plays the games.
"""

from core.layout cimport lay_out
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset
from naughts._native.position cimport Position
from simd cimport SHUFFLED_CELLS, Layout, Record, import_simd, simd
from simulation.record cimport record_in

import_simd()


def play_grid(
    Position position not None,
    uint64_t key,
    uint64_t first_block,
    Py_ssize_t block_size,
    Py_ssize_t games,
    tuple record not None,
):
    cdef Record written = record_in(record, position)
    cdef uint64_t wins[SHUFFLED_CELLS + 1]
    cdef Py_ssize_t size
    cdef Layout *layout = <Layout *>malloc(sizeof(Layout))
    if not layout:
        raise MemoryError
    lay_out(layout, position)
    memset(wins, 0, sizeof(wins))
    with nogil:
        while games:
            size = min(games, block_size)
            simd.play_shuffled(layout, key, first_block, size, &written, wins)
            games -= size
            first_block += 1
    free(layout)
    return [wins[move] for move in range(position.open_count + 1)]
