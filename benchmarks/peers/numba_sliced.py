"""Our own bisection, ported to Numba: the fastest use of it that we found.

Each innermost loop runs over a row of words, for LLVM to vectorise. It counts winners
only, where naughts counts lengths too.
"""

import numba
import numpy as np
from numpy import uint64

from naughts import Position
from naughts._pure.core import find_lines

WORDS, SPLIT_TRIES = 64, 5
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
def find_above(left, right, above):
    above[:] = 0
    for place in range(len(left)):
        for w in range(WORDS):
            differ = left[place, w] ^ right[place, w]
            above[w] = above[w] & ~differ | left[place, w] & differ


def games_from(position: Position):
    """A function from a number of games to the three counts. X must be to move."""
    marks, k = np.array(list(position.marks)), position.k
    rows, cols = position.rows, position.cols
    order = np.argsort(marks != "-", kind="stable")  # The open cells come first.
    place, count = np.argsort(order).astype(uint64), len(position.open_slots())
    start = np.array([np.where(marks[order] == mark, ALL, uint64(0)) for mark in "XO"])
    can_win = [ALL * bool(find_lines(position, mark, possible=True)) for mark in "XO"]
    can_win = np.array(can_win, uint64)
    lines = np.array([
        [place[(row + i * down) * cols + col + i * across] for i in range(k)]
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(rows - (k - 1) * down)
        for col in range(cols)
        if 0 <= col + (k - 1) * across < cols
    ])  # fmt: skip
    places, cells = count.bit_length(), len(marks)

    @numba.njit
    def judge(marked, found):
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
        digits = np.empty((2, places, WORDS), uint64)
        shares = np.empty((2, places, WORDS), uint64)  # Of the moves, for each side.
        found, in_time = np.empty((2, WORDS), uint64), np.empty((2, WORDS), uint64)
        splits = np.empty((2, 3, 2, WORDS), uint64)  # Of fours, and then of pairs.
        seen, together = np.empty((5, WORDS), uint64), np.empty(WORDS, uint64)
        flips, wins = np.empty(WORDS, uint64), np.zeros(3, np.int64)
        for w in range(WORDS):
            marked[:, :, w] = start
        for side in range(2):
            for digit in range(places):
                is_set = (count + 1 - side) // 2 >> digit & 1
                shares[side, digit] = ALL if is_set else uint64(0)

        while games:
            splits[:] = 0
            splits[1, 1] = ALL
            for side in range(2):
                second, third = splits[0, 1, side], splits[0, 2, side]
                for w in range(WORDS):
                    splits[0, 0, side, w] = draw(a, b, c, counter + uint64(1), w)
                    splits[1, 0, side, w] = draw(a, b, c, counter + uint64(2), w)
                for _ in range(SPLIT_TRIES):
                    counter += uint64(2)
                    for w in range(WORDS):
                        failed = ~(second[w] | third[w])
                        second[w] |= draw(a, b, c, counter + uint64(1), w) & failed
                        third[w] |= draw(a, b, c, counter + uint64(2), w) & failed
                counter += uint64(2)
            marked[0, :count] = found[0] = 0
            marked[1, :count] = found[1] = undecided[:] = together[:] = ALL

            rounds = 0
            while rounds <= places + 1 or is_crowded(
                marked, undecided, found, splits[0], seen
            ):
                rounds += 1
                for i in range(count):
                    counter += uint64(1)
                    for w in range(WORDS):
                        flips[w] = draw(a, b, c, counter, w)
                    for side in range(2):
                        for w in range(WORDS):
                            redraw(marked, undecided, found, side, i, w, flips[w])
                for side in range(2):
                    judge(marked[side], found[side])
                for w in range(WORDS):
                    together[w] &= found[0, w] ^ found[1, w]

            for split in splits:
                for bits in split:
                    for w in range(WORDS):
                        bits[1, w] ^= (bits[0, w] ^ bits[1, w]) & together[w]
                for side in range(2):
                    flip, step, third = split[0, side], split[1, side], split[2, side]
                    for i in range(count):
                        for w in range(WORDS):
                            left = redraw(marked, undecided, found, side, i, w, flip[w])
                            flip[w] ^= step[w] & left
                            step[w] ^= third[w] & left
                    judge(marked[side], found[side])
                for w in range(WORDS):
                    together[w] &= found[0, w] ^ found[1, w]

            for side in range(2):
                for i in range(count):
                    for w in range(WORDS):
                        last = undecided[side, i, w] & found[side, w]
                        undecided[side, i, w] = marked[side, i, w] & ~last
                add_up(undecided[side], count, carries, digits[side])
                find_above(shares[side], digits[side], in_time[side])
            find_above(digits[0], digits[1], flips)
            for w in range(WORDS):
                playing = ALL >> uint64(64 - min(games, 64)) if games else uint64(0)
                x_line = in_time[0, w] & can_win[0] & playing
                o_wins = in_time[1, w] & can_win[1] & playing & (flips[w] | ~x_line)
                wins[0] += popcount(x_line & ~o_wins)
                wins[1] += popcount(o_wins)
                wins[2] += popcount(playing & ~(x_line | o_wins))
                games -= popcount(playing)
        return wins[0], wins[1], wins[2]

    return play


@inlined
def redraw(marked, undecided, found, side, i, w, flip):
    mark = marked[side, i, w]
    left = undecided[side, i, w] & ~(mark ^ found[side, w])
    marked[side, i, w], undecided[side, i, w] = mark ^ left & flip, left
    return left


@numba.njit
def is_crowded(marked, undecided, found, fours, seen):
    for side in range(2):
        seen[:] = 0
        for i in range(undecided.shape[1]):
            for w in range(WORDS):
                left = undecided[side, i, w] & ~(marked[side, i, w] ^ found[side, w])
                seen[4, w] |= seen[3, w] & left
                seen[3, w] |= seen[2, w] & left
                seen[2, w] |= seen[1, w] & left
                seen[1, w] |= seen[0, w] & left
                seen[0, w] |= left
        for w in range(WORDS):
            if seen[4, w] | seen[2, w] & ~(fours[1, side, w] | fours[2, side, w]):
                return True
    return False


@numba.extending.intrinsic
def popcount(_, bits):
    return numba.int64(numba.uint64), lambda _, builder, __, args: builder.ctpop(
        args[0]
    )
