"""A proof, with no search of the game, that an attacker cannot win.

The defender pairs two cells, and answers each with the other. That stops every line
with both. Its next move stops every line through a cell, so that counts as one more
cell to pair with, which is on all the lines.
"""

from collections import defaultdict
from itertools import combinations

from naughts._pure.solver.gaps import cells_of

_NEXT_MOVE, _NOBODY = 64, 65
_MAX_LINES = 64  # The kernel has a bit for each. So many can seldom be stopped.
_PATIENCE = 5  # For each line. A step uses up one for each line that is still loose.


class Pairing:
    """Pairs that are kept, since those of one position nearly do for the next."""

    def __init__(self) -> None:
        self.mates = [_NOBODY] * (_NOBODY + 1)

    def stops_all(self, gaps: list[int], moves: bool) -> bool:
        """Mend the pairs, until each line is some pair's duty or patience runs out.

        Each step stops one loose line, and may part pairs that stopped others. A line
        grows more urgent each time, so that the steps do not go round in circles.
        Every gap must have two cells or more.
        """
        if len(gaps) > _MAX_LINES:
            return False
        self._loose, self._urgencies = set(range(len(gaps))), [1] * len(gaps)
        self._lines_on = defaultdict[int, set[int]](set)
        self._duties = defaultdict[int, set[int]](set)
        choices = [[*cells_of(gap)] + [_NEXT_MOVE] * moves for gap in gaps]
        for line, cells in enumerate(choices):
            for cell in cells:
                self._lines_on[cell].add(line)
        for cell in sorted(self._lines_on):
            self._take_duties(cell, self.mates[cell])

        patience = _PATIENCE * len(gaps)
        while self._loose and (patience := patience - len(self._loose)) >= 0:
            line = min(sorted(self._loose), key=self._urgencies.__getitem__)
            self._urgencies[line] += 1
            _, x, y = max(map(self._rated, combinations(choices[line], 2)))
            self._part(x)
            self._part(y)
            self.mates[x], self.mates[y] = y, x
            self._take_duties(x, y)
        return not self._loose

    def _rated(self, pair: tuple[int, int]) -> tuple[int, int, int]:
        """The urgency of the lines that it would stop, less of those it would free."""
        x, y = pair
        freed = self._duties[x] | self._duties[y]
        stopped = self._lines_on[x] & self._lines_on[y] & (self._loose | freed)
        urgency = self._urgencies.__getitem__
        return sum(map(urgency, stopped)) - sum(map(urgency, freed)), x, y

    def _part(self, cell: int) -> None:
        mate = self.mates[cell]
        self._loose |= self._duties[cell]
        self._duties[cell] = self._duties[mate] = set()
        self.mates[cell] = self.mates[mate] = _NOBODY

    def _take_duties(self, x: int, y: int) -> None:
        lines = self._lines_on[x] & self._lines_on[y] & self._loose
        self._loose -= lines
        self._duties[x] = self._duties[y] = self._duties[x] | lines
