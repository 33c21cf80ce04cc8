"""Our own bisection, ported to Numba: the fastest use of it that we found.

Each innermost loop runs over a row of words, for LLVM to vectorise. It counts winners
only, where naughts counts lengths too.
"""

import numba
import numpy as np
from numpy import uint64

from naughts import Position

WORDS = 64
ALL = uint64(2**64 - 1)
inlined = numba.njit(inline="always")


@inlined
def draw(a, b, c, counter, w):
    """SFC64. An LCG will not do, since its weak low bits would be whole games."""
    bits = a[w] + b[w] + counter
    a[w], b[w] = b[w] ^ b[w] >> uint64(11), c[w] + (c[w] << uint64(3))
    c[w] = (c[w] << uint64(24) | c[w] >> uint64(40)) + bits
    return bits


@numba.njit
def add_up(bits, count, carries, digits):
    for digit in digits:
        for w in range(WORDS):
            digit[w] = bits[count - 1, w] if count & 1 else uint64(0)
        count //= 2
        for i in range(count):
            for w in range(WORDS):
                a, b, total = bits[2 * i, w], bits[2 * i + 1, w], digit[w]
                digit[w], carries[0][i, w] = a ^ b ^ total, a & b | (a ^ b) & total
        bits, carries = carries[0], (carries[1], carries[0])


@numba.njit
def compare(left, right, unequal, above):
    unequal[:] = above[:] = 0
    for place in range(len(left)):
        for w in range(WORDS):
            differ = left[place, w] ^ right[place, w]
            unequal[w] |= differ
            above[w] = above[w] & ~differ | left[place, w] & differ


def games_from(position: Position):
    """A function from a number of games to the three counts. X must be to move."""
    marks, k = np.array(list(position.marks)), position.k
    rows, cols = position.rows, position.cols
    order = np.argsort(marks != "-", kind="stable")  # The open cells come first.
    place, count = np.argsort(order).astype(uint64), len(position.open_slots())
    start = np.array([np.where(marks[order] == mark, ALL, uint64(0)) for mark in "XO"])
    lines = np.array([
        [place[(row + i * down) * cols + col + i * across] for i in range(k)]
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(rows - (k - 1) * down)
        for col in range(cols)
        if 0 <= col + (k - 1) * across < cols
    ])  # fmt: skip
    places, cells = count.bit_length(), len(marks)

    @numba.njit
    def find_lines(marked, found):
        found[:] = 0
        for line in range(len(lines)):
            for w in range(WORDS):
                whole = ALL
                for i in range(k):
                    whole &= marked[lines[line, i], w]
                found[w] |= whole

    @numba.njit
    def play(games):
        seeds = np.random.randint(0, 2**63 - 1, (3, WORDS)).astype(uint64)
        a, b, c, counter = seeds[0], seeds[1], seeds[2], uint64(0)
        marked = np.empty((2, cells, WORDS), uint64)
        undecided = np.empty((2, count, WORDS), uint64)
        carries = np.empty((count, WORDS), uint64), np.empty((count, WORDS), uint64)
        digits = np.empty((3, places, WORDS), uint64)
        found, racing = np.empty((2, WORDS), uint64), np.empty((2, WORDS), uint64)
        inexact, above = np.empty(WORDS, uint64), np.empty(WORDS, uint64)
        flips, wins = np.empty((3, WORDS), uint64), np.zeros(3, np.int64)
        for w in range(WORDS):
            marked[:, :, w] = start
        for digit in range(places):
            digits[2, digit] = ALL if (count + 1) // 2 >> digit & 1 else uint64(0)

        while games:
            dealt, left = marked[0], undecided[0]
            dealt[:count] = above[:] = 0
            left[:] = inexact[:] = ALL
            for _ in range(places + 3):
                for i in range(count):
                    counter += uint64(1)
                    for w in range(WORDS):
                        left[i, w] &= ~(dealt[i, w] ^ above[w]) & inexact[w]
                        dealt[i, w] ^= left[i, w] & draw(a, b, c, counter, w)
                add_up(dealt, count, carries, digits[0])
                compare(digits[0], digits[2], inexact, above)
            for i in range(count):
                for w in range(WORDS):
                    undecided[0, i, w] = marked[0, i, w]
                    undecided[1, i, w] = marked[1, i, w] = ~marked[0, i, w]

            for side in range(2):
                find_lines(marked[side], racing[side])
            found[:] = racing
            rounds, crowded = 0, True
            while crowded:
                rounds += 1
                crowded = rounds <= places + 4
                if not crowded:
                    crowded = is_crowded(marked, undecided, found, flips)
                    for w in range(WORDS):  # Coins, in case this round is the last.
                        flips[0, w] = draw(a, b, c, counter + uint64(1), w)
                        flips[1, w] = draw(a, b, c, counter + uint64(2), w)
                    counter += uint64(2)
                for i in range(count):
                    if crowded:
                        counter += uint64(1)
                        for w in range(WORDS):
                            flips[0, w] = flips[1, w] = draw(a, b, c, counter, w)
                    for side in range(2):
                        for w in range(WORDS):
                            mark = marked[side, i, w]
                            still = undecided[side, i, w] & ~(mark ^ found[side, w])
                            marked[side, i, w] = mark ^ still & flips[side, w]
                            undecided[side, i, w] = still
                            flips[side, w] ^= still
                for side in range(2):
                    find_lines(marked[side], found[side])

            for side in range(2):
                for i in range(count):
                    for w in range(WORDS):
                        last = undecided[side, i, w] & found[side, w]
                        undecided[side, i, w] = marked[side, i, w] & ~last
                add_up(undecided[side], count, carries, digits[side])
            compare(digits[0], digits[1], flips[0], above)
            for w in range(WORDS):
                playing = ~inexact[w]
                while popcount(playing) > games:
                    playing &= playing - uint64(1)
                o_wins = racing[1, w] & (above[w] | ~racing[0, w]) & playing
                wins[0] += popcount(racing[0, w] & playing & ~o_wins)
                wins[1] += popcount(o_wins)
                wins[2] += popcount(playing & ~(racing[0, w] | racing[1, w]))
                games -= popcount(playing)
        return wins[0], wins[1], wins[2]

    return play


@numba.njit
def is_crowded(marked, undecided, found, seen):
    for side in range(2):
        seen[:] = 0
        for i in range(undecided.shape[1]):
            for w in range(WORDS):
                still = undecided[side, i, w] & ~(marked[side, i, w] ^ found[side, w])
                seen[2, w] |= seen[1, w] & still
                seen[1, w] |= seen[0, w] & still
                seen[0, w] |= still
        if seen[2].any():
            return True
    return False


@numba.extending.intrinsic
def popcount(_, bits):
    return numba.int64(numba.uint64), lambda _, builder, __, args: builder.ctpop(
        args[0]
    )
