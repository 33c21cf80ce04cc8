# tic_tac_toe and play_games, on the stream of `random`.

import _random
import random

from naughts._arguments import not_negative
from naughts._pure import assignment as mirror


cdef enum:
    CHUNK_GAMES = 1 << 22  # Between looks for Ctrl-C: some milliseconds.

cdef bint state_is_readable = is_laid_out_as_expected(_random.Random(1))
cdef dict random_names = vars(random)
cdef object class_names = vars(random.Random)
cdef object first_randrange = random.randrange
cdef object first_getrandbits = stock_getrandbits()


cdef object stock_getrandbits():
    """What `random.randrange` draws from now, or None if either has been patched."""
    generator = getattr(random.randrange, "__self__", None)
    if type(generator) is not random.Random or random.randrange != generator.randrange:
        return None
    getrandbits = _random.Random.getrandbits.__get__(generator)
    return getrandbits if getrandbits == generator.getrandbits else None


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


cdef int play_chunk(generator, Py_ssize_t games, uint64_t *outlasted) except -1:
    """Play on a copy of the generator's state, then hand the new state back."""
    cdef Twister before, after
    with cython.critical_section(generator):
        read_state(generator, &before)
    after = before
    memset(outlasted, 0, 10 * sizeof(uint64_t))
    with nogil:
        simd.play_random(&after, games, outlasted)
    with cython.critical_section(generator):
        if not has_state(generator, &before):
            # Another thread spent those words. Play again, and keep it out.
            read_state(generator, &after)
            memset(outlasted, 0, 10 * sizeof(uint64_t))
            simd.play_random(&after, games, outlasted)
        write_state(generator, &after)
    return 0


cdef tuple results(const uint64_t *outlasted):
    """X wins on the odd moves and O on the even; what outlasts all nine is drawn."""
    cdef uint64_t o_wins = outlasted[5] - outlasted[6] + outlasted[7] - outlasted[8]
    return outlasted[0] - o_wins - outlasted[9], o_wins, outlasted[9]


def play_games(n):
    cdef uint64_t outlasted[10]
    getrandbits = stock_getrandbits()
    if getrandbits is None or not state_is_readable:
        return mirror.play_games(n)
    remaining = not_negative(n, "n")
    x_wins = o_wins = draws = <object>0  # Python's integers never overflow.
    while remaining:
        games = min(remaining, <object>CHUNK_GAMES)
        play_chunk(getrandbits.__self__, games, outlasted)
        x, o, drawn = results(outlasted)
        x_wins, o_wins, draws = x_wins + x, o_wins + o, draws + drawn
        remaining -= games
        PyErr_CheckSignals()
    print(f"X wins: {x_wins}\nO wins: {o_wins}\nDraws: {draws}")


def _play_number(uint32_t number):
    """For tests: one chosen game's result, and its counts from the vector kernel."""
    cdef uint32_t draws[1 + WIDEST_VECTOR]
    cdef uint64_t outlasted[10]
    if number >= <uint32_t>MOVE_ORDERS:
        raise ValueError("number must be below 9!")
    memset(outlasted, 0, sizeof(outlasted))
    draws[0] = (number ^ number >> 18) << 13  # A step short of tempered: see classic.h.
    simd.play_draws(draws, 1, outlasted)
    return play_number(number), outlasted
