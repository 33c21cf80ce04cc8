"""Thousands of random 3x3 games at once, one to each byte of a big integer.

`bytes.translate` looks them all up in a table, and `+` and `&` work on them all.
"""

from functools import cache
from math import prod

from naughts.hw5 import winner

# A game's number is the top 19 bits of a word. Its digits pick the moves, and are
# found in parts that fit a byte. A last digit is set only if it is 9! or more.
_PARTS, _LOWEST_BIT = [(9, 8), (7, 6), (5, 4, 3, 2, 2)], 1 << 13
_IN_UNARY = bytes((1 << digit) - 1 & 255 for digit in range(256))


def wins_from(words: bytes) -> list[int]:
    """Play a game for each 32-bit word that `randrange` would not reject.

    Item t is the games won on move t, and item 0 the draws.
    """
    ones = int.from_bytes(b"\1" * (len(words) // 4), "little")
    tops, full = ones << 7, ones * 255
    # Some cells are a bit each. The ninth does not fit, so it has a byte's top bit.
    *passed, rejected = _digits_in(words)  # The open cells that each move passes over.
    beyond, picked_ninth = [cells ^ full for cells in passed], passed[0] & tops
    picked = [(passed[0] ^ picked_ninth) + ones ^ picked_ninth]
    picked += [cells + ones for cells in passed[1:]]
    playing, wins = ones ^ rejected, [0] * 10
    for move in range(5, 10):  # A win takes five moves.
        if move < 9:
            marks = picked[move - 1]
            for earlier in reversed(range(move - 1)):  # Put the taken cells back.
                pushed = marks & beyond[earlier]
                ninth = pushed & tops
                marks = (marks ^ ninth) + (pushed ^ ninth)
                if (move - earlier) % 2:
                    marks |= picked[earlier]
            ninth |= picked_ninth if move % 2 else 0
        else:  # X has every cell that O has not.
            marks, ninth = marks ^ full, ninth ^ tops
        lines = _look_up(marks.to_bytes(len(words) // 4, "little"), _lines())
        won = playing & (lines | (lines & ninth) >> 7)
        wins[move], playing = won.bit_count(), playing ^ won
    return [playing.bit_count(), *wins[1:]]


def _digits_in(words: bytes) -> list[int]:
    """A part is the sum of a carry, and of what each byte of the word adds to it."""
    columns = {256**byte: words[byte::4] for byte in (1, 2, 3)}
    digits, total, unit = [], 0, _LOWEST_BIT
    for bases in _PARTS:
        for worth, column in columns.items():
            if 256 * worth > unit:
                total += _look_up(column, _digit(worth, unit, prod(bases)))
        part = total.to_bytes(len(words) // 4, "little")
        for i, base in enumerate(bases):
            in_unary = _digit(1, prod(bases[:i]), base).translate(_IN_UNARY)
            digits.append(_look_up(part, in_unary))
        total, unit = _look_up(part, _digit(1, prod(bases), 2)), unit * prod(bases)
    return digits


def _look_up(lanes: bytes, table: bytes) -> int:
    return int.from_bytes(lanes.translate(table), "little")


@cache
def _digit(worth: int, unit: int, base: int) -> bytes:
    return bytes(byte * worth // unit % base for byte in range(256))


@cache
def _lines() -> bytes:
    """Bit 0 if eight cells hold a line, and bit 7 if they do with the ninth."""
    boards = (["-X"[marks >> cell & 1] for cell in range(9)] for marks in range(512))
    has_line = [winner(board) == "X" for board in boards]
    return bytes(has_line[marks] | has_line[256 + marks] << 7 for marks in range(256))
