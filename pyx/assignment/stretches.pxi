# Many games on many threads. Each claims a stretch of `random`'s words by jumping the
# generator past it, so that no other thread, ours or not, can draw the same ones.

from pkgutil import get_data
from threading import Thread


cdef enum:
    SHORTEST = WORDS << 12  # jumps.bin has this stretch, and then its doubles.


cdef struct Counts:
    uint64_t outlasted[10]  # Item t is the games not yet won after t moves.

cdef Counts NO_GAMES  # As a global, it starts as zeros.
cdef int64_t MOST_GAMES = 2**60


cdef int claim(generator, list jumps, int64_t share, Twister *twister) noexcept:
    """Return the words. Stretches shrink, so that the threads finish together."""
    cdef int doublings = len(jumps) - 1
    while doublings and SHORTEST << doublings > share:
        doublings -= 1
    read_state(generator, twister)
    cdef Twister ahead = twister[0]
    simd.jump(&ahead, <bytes>jumps[doublings])
    write_state(generator, &ahead)
    return SHORTEST << doublings


cdef list play_on_threads(generator, int64_t games, int64_t threads):
    """Play nearly that many games, never more, and return each thread's counts."""
    jumps = get_data("naughts._shared", "jumps.bin").split(b"\0")
    helpers, counts = [], []

    def play():
        nonlocal games
        cdef Twister twister
        cdef Counts mine = NO_GAMES
        cdef int64_t words, claimed = 0
        while True:
            PyErr_CheckSignals()
            with cython.critical_section(generator):
                games += claimed - mine.outlasted[0]  # Not every word made a game.
                if games <= SHORTEST:
                    return counts.append(mine.outlasted)
                words = claim(generator, jumps, games // threads, &twister)
                games, claimed = games - words, mine.outlasted[0] + words
            with nogil:
                simd.play_random(&twister, words, words, mine.outlasted)

    try:
        with suppress(RuntimeError):  # Python is exiting, or has no thread to spare.
            while len(helpers) < threads - 1:
                (helper := Thread(target=play)).start()
                helpers.append(helper)
        play()
        for helper in helpers:
            helper.join()
        return counts
    finally:
        with cython.critical_section(generator):
            games = -MOST_GAMES  # At Ctrl-C, the helpers claim no more.
