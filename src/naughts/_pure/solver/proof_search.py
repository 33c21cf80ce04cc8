"""The solver's search: can one side, the attacker, force a win within so many moves?

With only two outcomes, alpha-beta is just this: a move is good if it leaves the
other side no good move. Sets of cells are integers, with a bit for each cell.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import product
from operator import or_
from statistics import median_high
from typing import NamedTuple

from naughts._pure.core.budget import OutOfNodesError, budget_for
from naughts._pure.core.layout import sides_of
from naughts._pure.core.position import Position
from naughts._pure.core.rays import rays_of
from naughts._pure.solver.gaps import HALF, cells_of, find_forks, fork_threats, weight
from naughts._pure.solver.pairing import Pairing
from naughts._shared.limit import SHORT, Limit
from naughts._shared.symmetries import symmetries_of

ANY_MOVE = 64
NO_LIMIT = 64  # More moves than any game has.
_RANK_FIRST = 40  # A shift that makes a rank outweigh any score.
_ENTRY_BYTES = 300
# What a move scores for the weight of its own lines and of the other side's, for a
# threat, and for threatening a fork. Those leave an attacker few moves to be answered.
_ATTACK, _DEFENCE = (4, 0, HALF // 2, 0), (3, 4, 4 * HALF, 2 * HALF)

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
    effort: int = 0  # The bits in the number of nodes that it took.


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
    """Searches positions on one grid, and remembers what it proves.

    It shares a `leader`'s table, and so helps it from another thread. The kernel also
    leaves till last any move that such a thread is at work on.
    """

    def __init__(
        self, grid: Position, limit: Limit, leader: "ProofSearch | None" = None
    ) -> None:
        self.budget, self._pairing = budget_for(limit), Pairing()
        self.progress = 0.0  # Roughly the share that was done when the nodes ran out.
        # Of equal first moves, the most central is tried soonest, and then the first.
        rows, cols = grid.rows, grid.cols
        self.ranks = [
            64 * (min(row, rows - 1 - row) + min(col, cols - 1 - col)) + 63 - cell
            for cell, (row, col) in enumerate(product(range(rows), range(cols)))
        ]
        self.table: dict[int, _Known] = leader.table if leader else {}
        self._room = limit.memory // _ENTRY_BYTES + 1
        self._lines = [
            _bits(ray[first : first + grid.k])
            for ray, _ in rays_of(grid)
            for first in range(len(ray) - grid.k + 1)
        ]

    def find_move(self, root: Root, attacking: bool, within: int) -> int | None:
        """Return a move that wins (if attacking) or does not lose (if not), or None.

        A win counts if it takes the attacker at most `within` moves. The move is
        ANY_MOVE if any will do. The budget's errors pass through.
        """
        # Short wins are all as good as each other, so there the first comes first.
        factor = (attacking and within <= SHORT) << _RANK_FIRST
        self._root_ranks = [rank + rank % 64 * factor for rank in self.ranks]
        search = self._attack if attacking else self._defend
        return search(*self._sides(root, within), within, root.symmetries, True)

    def likeliest_move(self, root: Root) -> int:
        """A block, or else the cell on the most and fullest lines."""
        me, you = self._sides(root, NO_LIMIT)
        return _Moves(me, you, you.wins or root.open, False, [], self.ranks).best()

    def _sides(self, root: Root, within: int) -> tuple[_Side, _Side]:
        me = _side(root.mine, self._lines, root.theirs, within)
        return me, _side(root.theirs, self._lines, root.mine, within)

    def _attack(
        self, me: _Side, you: _Side, within: int, symmetries: _Symmetries, is_root: bool
    ) -> int | None:
        nodes = self.budget.nodes_left
        self.budget.count_node()
        if me.wins:
            return next(cells_of(me.wins))
        if not me.lines or you.wins.bit_count() > 1:
            return None
        forks = find_forks(me.gaps)[0]  # Each wins in two moves, and nothing else does.
        if (forks or within == 2) and not you.wins and not is_root:
            return next(cells_of(forks), None)
        key = _key(me, you)
        known = self.table.get(key, _Known())
        if within <= known.fails_within:
            return None
        if within >= known.wins_within:
            return known.move

        left = within if within == NO_LIMIT else within - 1
        cells, ranks = _worth_trying(me, you), self._root_ranks if is_root else []
        moves = _Moves(me, you, cells, True, symmetries, ranks)
        while (move := moves.next()) is not None:
            blocked, moved = _after(me, you, move, left)
            try:
                reply = self._defend(blocked, moved, left, moves.symmetries, False)
            except OutOfNodesError:
                done = (cells ^ moves.untried).bit_count() - 1
                self.progress = (done + self.progress) / cells.bit_count()
                raise
            if reply is None:
                known = known._replace(wins_within=within, move=move)
                break
        else:
            known = known._replace(fails_within=within)
        effort = int(nodes - self.budget.nodes_left).bit_length()
        self._store(key, known._replace(effort=effort))
        return move

    def _defend(
        self, me: _Side, you: _Side, within: int, symmetries: _Symmetries, is_root: bool
    ) -> int | None:
        self.budget.count_node()
        if me.wins:
            return next(cells_of(me.wins))
        if not you.lines:
            return ANY_MOVE
        if you.wins.bit_count() > 1:
            return None
        if not is_root and self._is_held(you, within, moves=True):
            return ANY_MOVE

        cells, ranks = _worth_trying(me, you), self._root_ranks if is_root else []
        moves = _Moves(me, you, cells, False, symmetries, ranks)
        while (move := moves.next()) is not None:
            blocked, moved = _after(me, you, move, within)
            if is_root and self._is_held(blocked, within, moves=False):
                return move
            if self._attack(blocked, moved, within, moves.symmetries, False) is None:
                return move
        return None

    def _is_held(self, attacker: _Side, within: int, moves: bool) -> bool:
        """Whether it is clear, with no search, that the attacker cannot win.

        By Erdős and Selfridge, the defender holds gaps that weigh under a half in all,
        or under one if it `moves` first. Pairs are not worth seeking under a limit on
        the moves, against a threat, or if the gaps weigh over an eighth for each cell.
        """
        total = sum(map(weight, attacker.gaps))
        return total < HALF << moves or (
            within == NO_LIMIT
            and not attacker.wins
            and total <= (attacker.reach & ~attacker.marks).bit_count() * HALF // 4
            and self._pairing.stops_all(attacker.gaps, moves)
        )

    def _store(self, key: int, known: _Known) -> None:
        """A full table keeps the entries that would take longest to prove again."""
        if len(table := self.table) >= self._room:
            usual = median_high(old.effort for old in table.values())
            self.table = {k: old for k, old in table.items() if old.effort > usual}
        self.table[key] = known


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
        self._shared = [cells] * 64  # Those of them on every line that each is on.
        own, other, threat, fork_threat = _ATTACK if attacking else _DEFENCE
        for side, factor in ((me, own), (you, other)):
            for gap in side.gaps:
                for cell in cells_of(gap & self.untried):
                    self._scores[cell] += factor * weight(gap)
                    self._shared[cell] &= gap
        for cell in cells_of(me.threatening):
            self._scores[cell] += threat
        for cell in cells_of(fork_threats(me.gaps)):
            self._scores[cell] += fork_threat

    def best(self) -> int:
        return max(cells_of(self.untried), key=self._scores.__getitem__)

    def next(self) -> int | None:
        while self.untried:
            move = self.best()
            self.untried ^= 1 << move
            if not self._shared[move] & self._tried:  # Or one as good has failed.
                images = (1 << image[move] for image in self._all_symmetries)
                self._tried |= reduce(or_, images, 1 << move)
                self.symmetries = [s for s in self._all_symmetries if s[move] == move]
                return move
        return None


def _after(me: _Side, you: _Side, move: int, within: int) -> tuple[_Side, _Side]:
    blocked = _side(you.marks, you.lines, 1 << move, within)
    return blocked, _side(me.marks | 1 << move, me.lines, 0, within)


def _worth_trying(me: _Side, you: _Side) -> int:
    return you.wins or _live(me, you) & (find_forks(you.gaps)[1] | me.threatening)


def _bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def _live(me: _Side, you: _Side) -> int:
    """A cell on no possible line is never worth taking."""
    return (me.reach | you.reach) & ~(me.marks | you.marks)


def _key(me: _Side, you: _Side) -> int:
    """Marks on no possible line are left out, so that more positions share a key."""
    live = _live(me, you)
    return (me.marks & me.reach | live) << 64 | (you.marks & you.reach | live)
