# tic_tac_toe and play_games, on the stream of `random`.

import _random
import random
from math import isqrt

from naughts._arguments import not_negative
from naughts._pure.assignment import random_play as mirror
from naughts._shared import cores


cdef enum:
    CHUNK_GAMES = 1 << 22  # Between looks for Ctrl-C: some milliseconds.
    GAMES_FOR_ONE = 1 << 23  # t threads need t * t of these, to pay for their jumps.

cdef bint state_is_readable = is_laid_out_as_expected(_random.Random(1))
cdef dict random_names = vars(random)
cdef object class_names = vars(random.Random)
cdef object first_randrange = random.randrange
cdef object first_getrandbits = stock_getrandbits()


cdef object stock_getrandbits():
    return getattr(mirror.stock_generator(random.randrange), "getrandbits", None)


cdef inline bint is_as_at_import() except -1:
    """A quicker check than that one, for a single game."""
    return (
        first_getrandbits is not None
        and random_names.get("randrange") is first_randrange
        and "getrandbits" not in class_names
    )


cdef str play_number(unsigned choices):
    cdef uint64_t slots = 0x876543210ULL  # The open slots, four bits each.
    cdef uint64_t earlier
    cdef unsigned mover = 0, waiter = 0, remaining, shift
    for remaining in range(9, 0, -1):
        shift = 4 * (choices % remaining)
        choices //= remaining
        mover |= 1U << (slots >> shift & 15)
        if remaining <= 5 and has_line(mover):  # A win takes five moves.
            return "X" if remaining & 1 else "O"
        earlier = (1ULL << shift) - 1
        slots = (slots & earlier) | (slots >> 4 & ~earlier)
        mover, waiter = waiter, mover
    return "D"


def tic_tac_toe():
    cdef unsigned choices = MOVE_ORDERS
    getrandbits = first_getrandbits if is_as_at_import() else stock_getrandbits()
    if getrandbits is None:
        return mirror.tic_tac_toe()
    while choices >= <unsigned>MOVE_ORDERS:  # What random.randrange does.
        choices = getrandbits(19)
    return play_number(choices)


cdef int play_chunk(generator, Py_ssize_t games, Counts *counts) except -1:
    """Play on a copy of the generator's state, then hand the new state back."""
    cdef Twister before, after
    cdef Counts so_far = counts[0]
    with cython.critical_section(generator):
        read_state(generator, &before)
    after = before
    with nogil:
        simd.play_random(&after, games, PY_SSIZE_T_MAX, counts.outlasted)
    with cython.critical_section(generator):
        if not has_state(generator, &before):
            # Another thread spent those words. Play again, and keep it out.
            read_state(generator, &after)
            counts[0] = so_far
            simd.play_random(&after, games, PY_SSIZE_T_MAX, counts.outlasted)
        write_state(generator, &after)
    return 0


def play_games(n):
    cdef Counts counts = NO_GAMES
    cdef uint64_t *outlasted = counts.outlasted
    cdef int64_t games, threads
    generator = mirror.stock_generator(random.randrange)
    if generator is None or not state_is_readable:
        return mirror.play_games(n)
    n = not_negative(n, "n")
    while games := min(n - outlasted[0], <object>MOST_GAMES):
        threads = isqrt(games // GAMES_FOR_ONE) if games > GAMES_FOR_ONE else 1
        if threads > 1 and (threads := min(threads, cores.usable_cores())) > 1:
            for more in play_on_threads(generator, games, threads):
                for move in range(10):
                    outlasted[move] += more[move]
        else:
            play_chunk(generator, min(games, <int64_t>CHUNK_GAMES), &counts)
        PyErr_CheckSignals()
    # X wins on the odd moves and O on the even; what outlasts all nine is drawn.
    o_wins = outlasted[5] - outlasted[6] + outlasted[7] - outlasted[8]
    x_wins = outlasted[0] - o_wins - outlasted[9]
    print(f"X wins: {x_wins}\nO wins: {o_wins}\nDraws: {outlasted[9]}")
