"""The solver's search: can one side, the attacker, force a win?

With only two outcomes, alpha-beta is just this: a move is good if it leaves the
other side no good move. Sets of cells are integers, with a bit for each cell.
A line's gap is the cells that its player still needs, and it weighs 2 ** -cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations
from operator import or_
from time import monotonic
from typing import NamedTuple

_LONGEST_LINE = 21  # Of 3x21. Weights are scaled by 2 ** this, to be integers.
_HALF = 1 << _LONGEST_LINE - 1
_TABLE_LIMIT = 2_000_000  # About 200 MB.

_Symmetries = list[list[int]]


class _Side(NamedTuple):
    marks: int
    lines: list[int]  # Only those that the other side has not blocked.

    def gaps(self) -> list[int]:
        return [line & ~self.marks for line in self.lines]

    def reach(self) -> int:
        return reduce(or_, self.lines, 0)

    def wins(self) -> int:
        return reduce(or_, (gap for gap in self.gaps() if gap.bit_count() == 1), 0)


def find_move(
    mine: int,
    theirs: int,
    my_lines: list[int],
    their_lines: list[int],
    symmetries: list[list[int]],
    attacking: bool,
    max_nodes: int,
    deadline: float,
) -> int | None:
    """Return a move that wins (if attacking) or avoids losing (if not), or None.

    The attacker needs a possible line. Each symmetry lists the cells' images, and
    leaves the position as it is. Raises TimeoutError when either budget runs out.
    """
    me, you = _Side(mine, my_lines), _Side(theirs, their_lines)
    return _Search(max_nodes, deadline).good_move(me, you, attacking, symmetries)


@dataclass
class _Search:
    nodes_left: int
    deadline: float
    table: dict[int, int | None] = field(default_factory=dict)

    def good_move(
        self, me: _Side, you: _Side, attacking: bool, symmetries: _Symmetries
    ) -> int | None:
        self.nodes_left -= 1
        if self.nodes_left < 0 or monotonic() > self.deadline:
            raise TimeoutError
        if wins := me.wins():
            return next(_cells(wins))
        threats = you.wins()
        if threats.bit_count() > 1:
            return None
        # A cell on no possible line is never worth taking.
        live = (me.reach() | you.reach()) & ~(me.marks | you.marks)
        if not attacking:
            return self.try_moves(me, you, threats or live, False, symmetries)
        if not me.lines:
            return None

        # Marks on no possible line are left out too, so more positions share a key.
        key = (me.marks & me.reach() | live) << 64 | (you.marks & you.reach() | live)
        if key in self.table:
            return self.table[key]
        move = None
        if not _can_be_held(me.gaps()):
            move = self.try_moves(me, you, threats or live, True, symmetries)
        if len(self.table) >= _TABLE_LIMIT:
            self.table.clear()
        self.table[key] = move
        return move

    def try_moves(
        self,
        me: _Side,
        you: _Side,
        moves: int,
        attacking: bool,
        symmetries: _Symmetries,
    ) -> int | None:
        scores = [0] * 64
        shared = [~0] * 64  # The cells that are on every line that this one is on.
        for side, factor in ((me, 1), (you, 1 if attacking else 2)):
            for gap in side.gaps():
                for cell in _cells(gap & moves):
                    scores[cell] += factor * _weight(gap)
                    shared[cell] &= gap

        tried = 0
        for move in sorted(_cells(moves), key=lambda cell: -scores[cell]):
            if shared[move] & tried:  # A move at least as good has already failed.
                continue
            tried |= reduce(or_, (1 << image[move] for image in symmetries), 1 << move)
            moved = _Side(me.marks | 1 << move, me.lines)
            blocked = _Side(you.marks, [ln for ln in you.lines if not ln >> move & 1])
            kept = [image for image in symmetries if image[move] == move]
            if self.good_move(blocked, moved, not attacking, kept) is None:
                return move
        return None


def _can_be_held(gaps: list[int]) -> bool:
    """Look for a quick proof that an attacker with these gaps, to move, cannot win.

    By Erdős and Selfridge, the defender holds gaps that weigh under a half in all.
    The defender can also pair two cells, and answer each with the other. That stops
    every line with both; a line with just one must be assumed to get it.
    """
    while sum(map(_weight, gaps)) >= _HALF:
        heaviest = max(gaps, key=_weight)
        if heaviest.bit_count() == 1:
            return False
        pair = _cheapest_pair(gaps, heaviest)
        gaps = [gap & ~pair for gap in gaps if gap & pair != pair]
    return True


def _cheapest_pair(gaps: list[int], cells: int) -> int:
    """The two of these cells whose pairing leaves the least weight."""
    crossing = [(gap, _weight(gap)) for gap in gaps if gap & cells]

    def change(pair: int) -> int:
        return sum(-w if gap & pair == pair else w for gap, w in crossing if gap & pair)

    return min((1 << x | 1 << y for x, y in combinations(_cells(cells), 2)), key=change)


def _weight(gap: int) -> int:
    return 1 << _LONGEST_LINE - gap.bit_count()


def _cells(cells: int) -> Iterator[int]:
    while cells:
        yield (cells & -cells).bit_length() - 1
        cells &= cells - 1
