"""Blocks of random games, each found by bisection.

docs/internals/simulation.md has the method. Games go in batches, and every integer
that stands for a cell, or for some of the games, has one bit for each game of a batch.
"""

from collections.abc import Iterator
from itertools import islice

from naughts._pure.core import sfc64
from naughts._pure.core.layout import sides_of, spans_of
from naughts._pure.core.position import Position
from naughts._pure.core.sliced import add_up, compare, first_games

_WIDEST = 128  # Groups of 64 games in a batch. The width changes only the speed.


def play_block(
    position: Position, key: int, block: int, games: int, every_deal: bool
) -> list[int]:
    """With `every_deal`, none is thrown away: slower, but it fills no extra batch."""
    sides = [_Side(position, mark) for mark in sides_of(position)]
    wins, groups = [0] * (position.marks.count("-") + 1), range(0)
    while games:
        width = min(games // 58 + 1, _WIDEST)  # Allows for inexact deals.
        groups = range(groups.stop, groups.stop + width)
        draws, everyone = sfc64.draws(key, block, groups), (1 << 64 * width) - 1
        dealt, exact = _deal(len(wins) - 1, draws, everyone, every_deal)
        if every_deal:  # How long that took depends on the width.
            draws = sfc64.draws(~key % 2**64, block, groups)
        playing = first_games(exact, games)
        sides[0].begin(dealt, playing)
        sides[1].begin([cell ^ everyone for cell in dealt], playing)
        if any(side.racing for side in sides):
            _race(sides, draws, wins)
        games -= playing.bit_count()
    return wins


def _narrowed(undecided: list[int], marked: list[int], too_little: int) -> list[int]:
    """With too little, the cause is among the clear cells; otherwise among the rest."""
    return [u & (m ^ too_little) for u, m in zip(undecided, marked, strict=True)]


def _flipped(marked: list[int], undecided: list[int], flips: list[int]) -> list[int]:
    return [m ^ u & f for m, u, f in zip(marked, undecided, flips, strict=True)]


def _deal(
    count: int, draws: Iterator[int], everyone: int, every_deal: bool
) -> tuple[list[int], int]:
    """A random half of the open cells, rounded up, and the games where it is exact."""
    dealt, undecided = list(islice(draws, count)), [everyone] * count
    inexact, too_many = compare(add_up(dealt), (count + 1) // 2, everyone)
    rounds = count.bit_length() + 2
    while inexact if every_deal else rounds:
        rounds -= 1
        undecided = _narrowed(undecided, dealt, too_many ^ everyone)
        dealt = _flipped(dealt, undecided, [f & inexact for f in islice(draws, count)])
        inexact, too_many = compare(add_up(dealt), (count + 1) // 2, everyone)
    return dealt, inexact ^ everyone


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

    def begin(self, dealt: list[int], playing: int) -> None:
        self._playing, self._marked = playing, dealt
        self.racing = self._has_line()
        self._undecided = [cell & self.racing for cell in dealt]

    def redraw(self, flips: list[int]) -> None:
        self._marked = _flipped(self._marked, self._undecided, flips)
        no_line = self._has_line() ^ self._playing
        self._undecided = _narrowed(self._undecided, self._marked, no_line)

    def crowded(self) -> int:
        """The games with more than two undecided cells."""
        one = two = three = 0
        for cell in self._undecided:
            one, two, three = one | cell, two | one & cell, three | two & cell
        return three

    def split_pairs(self, coin: int) -> None:
        """Of two undecided cells, flip just the one that the coin picks."""
        flips = []
        for cell in self._undecided:
            flips.append(coin)
            coin ^= cell
        self.redraw(flips)

    def earlier(self) -> list[int]:
        """How many marks come before the one cell that is still undecided."""
        cells = zip(self._marked, self._undecided, strict=True)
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


def _race(sides: list[_Side], draws: Iterator[int], wins: list[int]) -> None:
    """Bisect for both sides, who can share random bits since they share no cell."""
    count = len(wins) - 1
    coins = next(draws), next(draws)
    for _ in range(count.bit_length() + 2):
        flips = list(islice(draws, count))
        for side in sides:
            side.redraw(flips)
    while crowded := sides[0].crowded() | sides[1].crowded():
        flips = [bits & crowded for bits in islice(draws, count)]
        for side in sides:
            side.redraw(flips)
    for side, coin in zip(sides, coins, strict=True):
        side.split_pairs(coin)
    digits = list(zip(sides[0].earlier(), sides[1].earlier(), strict=True))
    _tally(digits, 0, sides[0].racing, sides[1].racing, wins)


def _tally(
    digits: list[tuple[int, int]], fewest: int, first: int, second: int, wins: list[int]
) -> None:
    """Sort the games by the lesser of the sides' counts, from its top digit down."""
    if not first | second:
        return
    if digits:
        *rest, (first_digit, second_digit) = digits
        ahead = first & ~first_digit, second & ~second_digit
        neither = ~(ahead[0] | ahead[1])
        _tally(rest, 2 * fewest, *ahead, wins)
        _tally(rest, 2 * fewest + 1, first & neither, second & neither, wins)
        return
    wins[2 * fewest + 1] += first.bit_count()  # The side to move wins a tie.
    if second & ~first:
        wins[2 * fewest + 2] += (second & ~first).bit_count()
