"""The solver's search: can one side, the attacker, force a win within so many moves?

With only two outcomes, alpha-beta is just this: a move is good if it leaves the
other side no good move. Sets of cells are integers, with a bit for each cell.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from naughts._pure.core.budget import Budget
from naughts._pure.core.layout import sides_of
from naughts._pure.core.position import Position
from naughts._pure.core.rays import rays_of
from naughts._pure.solver.gaps import (
    EVERY_CELL,
    HALF,
    can_be_held,
    cells_of,
    find_forks,
    weight,
)
from naughts._shared.symmetries import symmetries_of

ANY_MOVE = 64
NO_LIMIT = 64  # More moves than any game has.
_GLANCES = 5  # The defences that get a quick look before any gets a long one.
_RANK_FIRST = 40  # A shift that makes a rank outweigh any score.
_TABLE_LIMIT = 1_500_000  # About 250 MB.

_Symmetries = list[list[int]]


class _Side(NamedTuple):
    marks: int
    lines: list[int]  # Only those that it could still fill in time.
    gaps: list[int]
    reach: int  # Every cell of those lines.
    wins: int  # The cells that would fill one.
    threatening: int  # The cells that would leave one a cell short.


def _side(marks: int, lines: list[int], blocked: int, within: int) -> _Side:
    """The side with those of its lines that are not blocked, and not too far off."""
    lines = [
        line
        for line in lines
        if not line & blocked and (line & ~marks).bit_count() <= within
    ]
    gaps = [line & ~marks for line in lines]
    wins, threatening = (
        reduce(or_, (gap for gap in gaps if gap.bit_count() == size), 0)
        for size in (1, 2)
    )
    return _Side(marks, lines, gaps, reduce(or_, lines, 0), wins, threatening)


class _Known(NamedTuple):
    """What has been proved of a position with the attacker to move."""

    fails_within: int = 0
    wins_within: int = NO_LIMIT + 1
    move: int = 0


class Root(NamedTuple):
    """Where a search starts."""

    mine: int
    theirs: int
    open: int
    symmetries: _Symmetries


def root_of(position: Position) -> Root:
    marks = position.marks
    mine, theirs, open_cells = (
        _bits(cell for cell, found in enumerate(marks) if found == mark)
        for mark in sides_of(position) + "-"
    )
    symmetries = symmetries_of(marks, position.rows, position.cols)
    return Root(mine, theirs, open_cells, symmetries)


class ProofSearch:
    """Searches positions on one grid, and remembers what it proves."""

    def __init__(self, grid: Position, budget: Budget) -> None:
        self.budget = budget
        # Of equal first moves, that of highest rank is tried soonest.
        self.ranks = list(reversed(range(len(grid.marks))))
        self._lines = [
            _bits(ray[first : first + grid.k])
            for ray, _ in rays_of(grid)
            for first in range(len(ray) - grid.k + 1)
        ]
        self._table: dict[int, _Known] = {}
        # After a win is proved: where one more mark for the defender might spoil it.
        self._zone = 0

    def find_move(
        self, root: Root, attacking: bool, within: int, by_rank: bool
    ) -> int | None:
        """Return a move that wins (if attacking) or does not lose (if not), or None.

        A win counts if it takes the attacker at most `within` moves. The move is
        ANY_MOVE if any will do. The budget's errors pass through.
        """
        bonuses = self._bonuses(by_rank)
        search = self._attack if attacking else self._defend
        return search(*self._sides(root, within), within, root.symmetries, bonuses)

    def likeliest_move(self, root: Root) -> int:
        """A block, or else the cell on the most and fullest lines."""
        me, you = self._sides(root, NO_LIMIT)
        bonuses = self._bonuses(by_rank=bool(you.wins))
        return _Moves(me, you, you.wins or root.open, False, [], bonuses).best(1)[0]

    def _bonuses(self, by_rank: bool) -> list[int]:
        return [rank << _RANK_FIRST * by_rank for rank in self.ranks]

    def _sides(self, root: Root, within: int) -> tuple[_Side, _Side]:
        me = _side(root.mine, self._lines, root.theirs, within)
        return me, _side(root.theirs, self._lines, root.mine, within)

    def _attack(
        self,
        me: _Side,
        you: _Side,
        within: int,
        symmetries: _Symmetries,
        bonuses: list[int],
    ) -> int | None:
        self.budget.count_node()
        if me.wins:
            self._zone = me.wins & -me.wins
            return next(cells_of(me.wins))
        if not me.lines or you.wins.bit_count() > 1:
            return None
        key = _key(me, you)
        known = self._table.get(key, _Known())
        if within <= known.fails_within:
            return None
        if within >= known.wins_within:
            self._zone = EVERY_CELL
            return known.move

        # The defender keeps lines that need one move too many, for the zone's sake.
        left = within if within == NO_LIMIT else within - 1
        moves = _Moves(me, you, _worth_trying(me, you), True, symmetries, bonuses)
        while (move := moves.next()) is not None:
            moved = _side(me.marks | 1 << move, me.lines, 0, left)
            blocked = _side(you.marks, you.lines, 1 << move, within)
            if self._defend(blocked, moved, left, moves.symmetries, []) is None:
                self._zone |= 1 << move
                self._store(key, _Known(known.fails_within, within, move))
                return move
        self._store(key, _Known(within, known.wins_within, known.move))
        return None

    def _defend(
        self,
        me: _Side,
        you: _Side,
        within: int,
        symmetries: _Symmetries,
        bonuses: list[int],
    ) -> int | None:
        self.budget.count_node()
        if me.wins:
            return next(cells_of(me.wins))
        if not you.lines:
            return ANY_MOVE
        if you.wins.bit_count() > 1:
            self._zone = you.wins | me.threatening
            return None

        def after(move: int) -> tuple[_Side, _Side]:
            blocked = _side(you.marks, you.lines, 1 << move, within)
            return blocked, _side(me.marks | 1 << move, me.lines, 0, within)

        moves = _Moves(me, you, _worth_trying(me, you), False, symmetries, bonuses)
        for glanced in moves.best(_GLANCES):
            if self._plainly_fails(*after(glanced), within):
                return glanced
        while (move := moves.next()) is not None:
            if self._attack(*after(move), within, moves.symmetries, []) is None:
                return move
            moves.untried &= self._zone  # Any other move loses in the same way.
        self._zone = self._zone | you.wins | me.threatening if you.wins else EVERY_CELL
        return None

    def _plainly_fails(self, attacker: _Side, defender: _Side, within: int) -> bool:
        """Whether that is clear with no search."""
        self.budget.count_node()
        if can_be_held(attacker.gaps):
            return True
        return (
            within <= self._table.get(_key(attacker, defender), _Known()).fails_within
        )

    def _store(self, key: int, known: _Known) -> None:
        if len(self._table) >= _TABLE_LIMIT:
            self._table.clear()
        self._table[key] = known


class _Moves:
    """Some moves, the most promising first."""

    def __init__(
        self,
        me: _Side,
        you: _Side,
        cells: int,
        attacking: bool,
        symmetries: _Symmetries,
        bonuses: list[int],
    ) -> None:
        self.untried, self._tried = cells, 0
        self._all_symmetries = symmetries
        self.symmetries = symmetries  # Those that the latest move keeps.
        self._scores = bonuses + [0] * (64 - len(bonuses))
        self._shared = [EVERY_CELL] * 64  # The cells on every line that each is on.
        for side, factor in ((me, 2), (you, 1 if attacking else 2)):
            for gap in side.gaps:
                for cell in cells_of(gap & self.untried):
                    self._scores[cell] += factor * weight(gap)
                    self._shared[cell] &= gap
        for cell in cells_of(me.threatening):
            self._scores[cell] += HALF // 4 if attacking else HALF

    def best(self, count: int) -> list[int]:
        cells = cells_of(self.untried)
        return sorted(cells, key=self._scores.__getitem__, reverse=True)[:count]

    def next(self) -> int | None:
        while self.untried:
            (move,) = self.best(1)
            self.untried ^= 1 << move
            if not self._shared[move] & self._tried:  # Or one as good has failed.
                images = (1 << image[move] for image in self._all_symmetries)
                self._tried |= reduce(or_, images, 1 << move)
                self.symmetries = [s for s in self._all_symmetries if s[move] == move]
                return move
        return None


def _worth_trying(me: _Side, you: _Side) -> int:
    my_forks, your_stops = find_forks(me.gaps)[0], find_forks(you.gaps)[1]
    return you.wins or my_forks or _live(me, you) & (your_stops | me.threatening)


def _bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def _live(me: _Side, you: _Side) -> int:
    """A cell on no possible line is never worth taking."""
    return (me.reach | you.reach) & ~(me.marks | you.marks)


def _key(me: _Side, you: _Side) -> int:
    """Marks on no possible line are left out, so that more positions share a key."""
    live = _live(me, you)
    return (me.marks & me.reach | live) << 64 | (you.marks & you.reach | live)
