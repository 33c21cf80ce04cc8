"""The results of many boards at once.

Each cell is one integer, with a byte for each board.
"""

from array import array
from functools import reduce
from operator import and_, or_

from naughts._pure.core.layout import windows_of
from naughts._pure.core.position import Position

_X, _O, _MARKED = 1, 2, 4
_BITS = bytes.maketrans(b"\x01\xff", bytes([_X | _MARKED, _O | _MARKED]))
_RESULTS = bytes.maketrans(bytes(range(8)), b"-XOXDXOX")  # By those bits. X before O.


def find_winners(empty: Position, marks: memoryview, winners: memoryview) -> None:
    """Write each result's character code, for boards of 1, -1 and 0 on this grid."""
    size, bits = len(empty.marks), bytes(marks).translate(_BITS)
    cells = [int.from_bytes(bits[cell::size], "little") for cell in range(size)]
    marked = int.from_bytes(bytes([_MARKED]) * len(winners), "little")
    windows = ([cells[cell] for cell in window] for window in windows_of(empty, "X"))
    lines = reduce(or_, (reduce(and_, window) for window in windows)) & ~marked
    full = reduce(and_, cells) & marked
    results = (lines | full).to_bytes(len(winners), "little").translate(_RESULTS)
    winners[:] = array(winners.format, iter(results))  # "L" on Windows, not "I".
