"""tic_tac_toe and play_games, on the stream of `random`. Mirror: naughts.hw5."""

cimport cython
from bitboard cimport has_line
from cpython.exc cimport PyErr_CheckSignals
from lanes cimport LANES, MOVE_ORDERS, play_numbers, play_random
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from twister cimport WORDS, Twister

import random

from naughts import hw5

include "avx2_switch.pxi"


cdef enum:
    CHUNK = 1 << 22  # Games between looks for Ctrl-C: some milliseconds.

cdef object getrandbits = random.getrandbits
cdef object generator = getrandbits.__self__
# The base class's methods run no Python code, so no thread can cut in on them.
cdef object getstate = super(random.Random, generator).getstate
cdef object setstate = super(random.Random, generator).setstate


cdef str play_number(unsigned choices):
    cdef uint64_t slots = 0x876543210ULL  # The open slots, four bits each.
    cdef uint64_t earlier
    cdef unsigned mover = 0, waiter = 0, remaining, shift
    for remaining in range(9, 0, -1):
        shift = 4 * (choices % remaining)
        choices //= remaining
        mover |= 1U << (slots >> shift & 15)
        if has_line(mover):
            return "X" if remaining & 1 else "O"
        earlier = (1ULL << shift) - 1
        slots = (slots & earlier) | (slots >> 4 & ~earlier)
        mover, waiter = waiter, mover
    return "D"


def tic_tac_toe():
    cdef unsigned choices = MOVE_ORDERS
    while choices >= <unsigned>MOVE_ORDERS:  # What random.randrange does.
        choices = getrandbits(19)
    return play_number(choices)


cdef bint try_chunk(Py_ssize_t games, uint64_t *outlasted, bint release_gil) except -1:
    """Play on a copy of random's state, then hand the new state back.

    Fail if another thread drew meanwhile, for then those words are spent.
    """
    cdef Twister twister
    cdef int i
    cdef tuple before = getstate()
    for i in range(WORDS):
        twister.state[i] = before[i]
    twister.used = before[WORDS]
    memset(outlasted, 0, 10 * sizeof(uint64_t))
    if release_gil:
        with nogil:
            play_random(&twister, games, outlasted)
    else:
        play_random(&twister, games, outlasted)
    after = tuple([twister.state[i] for i in range(WORDS)] + [twister.used])
    with cython.critical_section(generator):
        if getstate() != before:
            return False
        setstate(after)
    return True


cdef tuple results(const uint64_t *outlasted):
    """X wins on the odd moves and O on the even; what outlasts all nine is drawn."""
    cdef uint64_t o_wins = outlasted[5] - outlasted[6] + outlasted[7] - outlasted[8]
    return outlasted[0] - o_wins - outlasted[9], o_wins, outlasted[9]


def play_games(n):
    cdef uint64_t outlasted[10]
    remaining = hw5._checked_count(n)
    x_wins = o_wins = draws = <object>0  # Python's integers never overflow.
    while remaining:
        games = min(remaining, <object>CHUNK)
        if not try_chunk(games, outlasted, release_gil=True):
            with cython.critical_section(generator):
                while not try_chunk(games, outlasted, release_gil=False):
                    pass
        x, o, drawn = results(outlasted)
        x_wins, o_wins, draws = x_wins + x, o_wins + o, draws + drawn
        remaining -= games
        PyErr_CheckSignals()
    hw5._print_results(x_wins, o_wins, draws)


def _play_number(uint32_t number):
    """For tests: one chosen game's result, and its counts from the vector kernel."""
    cdef uint32_t numbers[1 + LANES]
    cdef uint64_t outlasted[10]
    if number >= <uint32_t>MOVE_ORDERS:
        raise ValueError("number must be below 9!")
    memset(outlasted, 0, sizeof(outlasted))
    numbers[0] = number
    play_numbers(numbers, 1, outlasted)
    return play_number(number), outlasted
