"""Blocks of random games, each found by bisection.

docs/internals/simulation.md has the method. Games go in batches, and every integer
that stands for a cell, or for some of the games, has one bit for each game of a batch.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import and_, or_

from naughts._pure.core import sfc64
from naughts._pure.core.layout import sides_of, spans_of
from naughts._pure.core.position import Position
from naughts._pure.core.sliced import add_up

_WIDEST = 128 * 64  # Games in a batch. The width changes only the speed.
_SPLIT_TRIES = 5

_Split = tuple[int, int, int]
"""Flips for up to four cells: the first, and whether the second and the third differ
from it. If either does, the fourth is such that just two are set."""


def play_block(position: Position, key: int, block: int, games: int) -> list[int]:
    sides = [_Side(position, mark) for mark in sides_of(position)]
    count = position.marks.count("-")
    wins = [0] * (count + 1)
    for first in range(0, games, _WIDEST):
        size = min(games - first, _WIDEST)
        draws = sfc64.draws(key, block, range(first // 64, (first + size + 63) // 64))
        playing = (1 << size) - 1
        _race(sides, count, playing, draws)
        digits = list(zip(sides[0].earlier(), sides[1].earlier(), strict=True))
        _tally(digits, 0, playing * sides[0].can_win, playing * sides[1].can_win, wins)
    return wins


class _Side:
    """One player's search for the mark that completes their first line."""

    def __init__(self, position: Position, mark: str) -> None:
        places = {cell: place for place, cell in enumerate(position.open_slots())}
        self._k = position.k
        # As places in a list of the open cells, followed by one for marks already made.
        self._spans = [
            [places.get(cell, len(places)) for cell in span]
            for span in spans_of(position, mark)
        ]
        self.can_win = bool(self._spans)

    def begin(self, count: int, playing: int, marked: int) -> None:
        self._playing = playing
        self._marked, self.undecided = [marked] * count, [playing] * count

    def redraw(self, flips: list[int]) -> None:
        """With a line, the mark that made it is among the marked; else the rest."""
        cells = zip(self._marked, self.undecided, flips, strict=True)
        self._marked = [marked ^ undecided & flip for marked, undecided, flip in cells]
        no_line = self._has_line() ^ self._playing
        self.undecided = [
            undecided & (marked ^ no_line)
            for marked, undecided in zip(self._marked, self.undecided, strict=True)
        ]

    def crowded(self, fours: _Split) -> int:
        """The games with more undecided cells than this side can split."""
        at_least = [self._playing, 0, 0, 0, 0, 0]
        for cell in self.undecided:
            for cells in 5, 4, 3, 2, 1:
                at_least[cells] |= at_least[cells - 1] & cell
        return at_least[5] | at_least[3] & ~(fours[1] | fours[2])

    def split(self, flip: int, step: int, third: int) -> None:
        """A round in which the few undecided cells take a split's flips in turn."""
        flips = []
        for cell in self.undecided:
            flips.append(flip)
            flip, step = flip ^ step & cell, step ^ third & cell
        self.redraw(flips)

    def earlier(self) -> list[int]:
        """How many marks come before the one cell that is still undecided."""
        cells = zip(self._marked, self.undecided, strict=True)
        return add_up([marked & ~undecided for marked, undecided in cells])

    def _has_line(self) -> int:
        """Horner's rule on each span: abc | bcd | cde is ((a | d) & b | de) & c."""
        marked, k, lines = [*self._marked, self._playing], self._k, 0
        for span in self._spans:
            found, tail = marked[span[0]], self._playing
            for i in range(1, k):
                if i + k <= len(span):
                    tail &= marked[span[i + k - 1]]
                    found |= tail
                found &= marked[span[i]]
            lines |= found
        return lines & self._playing


def _draw_split(draws: Iterator[int]) -> _Split:
    """Any of the six ways to flip two cells of four or, rarely, a useless one."""
    first, second, third = next(draws), 0, 0
    for _ in range(_SPLIT_TRIES):
        failed = ~(second | third)
        second, third = second | next(draws) & failed, third | next(draws) & failed
    return first, second, third


def _race(sides: list[_Side], count: int, playing: int, draws: Iterator[int]) -> None:
    """Bisect one order of the cells from both ends, down to a cell for each side."""
    mover, waiter = sides
    fours = _draw_split(draws), _draw_split(draws)
    pairs = (next(draws), playing, 0), (next(draws), playing, 0)
    mover.begin(count, playing, marked=0)
    waiter.begin(count, playing, marked=playing)
    for _ in range(count.bit_length() + 1):
        flips = list(islice(draws, count))
        for side in sides:
            side.redraw(flips)
    while crowded := mover.crowded(fours[0]) | waiter.crowded(fours[1]):
        flips = [bits & crowded for bits in islice(draws, count)]
        for side in sides:
            side.redraw(flips)
    for first, second in fours, pairs:
        # Sides that have the same undecided cells must put them in the same order.
        together = reduce(or_, map(and_, mover.undecided, waiter.undecided))
        mover.split(*first)
        waiter.split(
            *(a & together | b & ~together for a, b in zip(first, second, strict=True))
        )


def _tally(
    digits: list[tuple[int, int]], fewest: int, first: int, second: int, wins: list[int]
) -> None:
    """Sort the games by the lesser of the sides' counts, from its top digit down.

    A line that would come after the last move is a draw.
    """
    if not first | second or (2 * fewest << len(digits)) + 1 >= len(wins):
        return
    if digits:
        *rest, (first_digit, second_digit) = digits
        ahead = first & ~first_digit, second & ~second_digit
        neither = ~(ahead[0] | ahead[1])
        _tally(rest, 2 * fewest, *ahead, wins)
        _tally(rest, 2 * fewest + 1, first & neither, second & neither, wins)
        return
    wins[2 * fewest + 1] += first.bit_count()  # The side to move wins a tie.
    if 2 * fewest + 2 < len(wins):
        wins[2 * fewest + 2] += (second & ~first).bit_count()
