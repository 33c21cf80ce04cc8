"""A grid that knows the shapes of every open cell, as marks come and go.

The sides are 0, which moves first from the position given, and 1.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from naughts._pure.core.budget import Budget
from naughts._pure.core.position import Position
from naughts._pure.engine.shapes import (
    DEAD,
    FORKS,
    FOUR,
    KINDS,
    MATTERS,
    THREATENS,
    WINS,
    rate,
    shape,
)

_TAKEN = (DEAD,) * 4
_Shapes = tuple[int, ...]
_Change = tuple[int, int, _Shapes]  # A side, a cell, and its new shapes.
_Ray = tuple[int, int]  # A direction, and which of the rays that run that way.


def mix(number: int) -> int:
    """Scramble 64 bits."""
    for factor in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93):
        number = number * factor % 2**64
        number ^= number >> 32
    return number


class Grid:
    """Each move tried is a node, and counts against the budget that `allow` sets."""

    def __init__(self, position: Position, key: int) -> None:
        marks, self._cols, self._k = position.marks, position.cols, position.k
        self._key = key
        self.mover, self.waiter = 0, 1
        self.open_count = marks.count("-")
        self.moves: list[int] = []
        self.hash = 0  # Of the marks that have been added.
        self.score = [0, 0]  # For each side as the mover, less the other's as waiter.
        self.cells: list[list[set[int]]] = [[set() for _ in KINDS] for _ in range(2)]
        self.shapes: list[list[_Shapes]] = [[_TAKEN] * len(marks) for _ in range(2)]
        self.allow(0, 0)

        # Each ray is a word, with a bit for each place along it.
        self._extents: dict[_Ray, int] = defaultdict(int)
        self._marks: list[dict[_Ray, int]] = [defaultdict(int), defaultdict(int)]
        places = [self._places(cell) for cell in range(len(marks))]
        for cell, mark in enumerate(marks):
            for ray, at in places[cell]:
                self._extents[ray] |= 1 << at
                if mark != "-":
                    self._marks[mark != position.to_move][ray] |= 1 << at
        for cell in position.open_slots():
            for side in (0, 1):
                shapes = [self._shape(side, ray, at) for ray, at in places[cell]]
                self._assign(side, cell, tuple(shapes))

    def allow(self, nodes: float, deadline: float) -> None:
        self._budget = Budget(nodes, deadline)

    def mine(self, kind: int) -> set[int]:
        return self.cells[self.mover][kind]

    def theirs(self, kind: int) -> set[int]:
        return self.cells[self.waiter][kind]

    def luck(self, cell: int) -> int:
        """Orders the cells as the seed decides."""
        return mix(self._key + cell) % 2**16 << 12 | cell

    def promise(self, cell: int) -> int:
        mine, theirs = (self.shapes[side][cell] for side in (self.mover, self.waiter))
        return rate(mine).to_take + rate(theirs).to_spoil

    def sensible_moves(self) -> set[int]:
        """The moves that matter, less those that plainly lose."""
        if threats := self.theirs(WINS):
            return set(threats)
        if forks := self.theirs(FORKS):
            return self.mine(THREATENS) | {
                cell
                for cell in self.theirs(THREATENS)
                if all(self._may_stop(cell, fork) for fork in forks)
            }
        return self.mine(MATTERS) | self.theirs(MATTERS)

    def direction(self, cell: int, other: int) -> int | None:
        """The direction in which two cells could share a window, if there is one."""
        pairs = zip(self._places(cell), self._places(other), strict=True)
        for (ray, at), (other_ray, other_at) in pairs:
            if ray == other_ray and abs(at - other_at) < self._k:
                return ray[0]
        return None

    @contextmanager
    def trying(self, cell: int) -> Iterator[None]:
        """Make a move, and take it back afterwards."""
        self._budget.count_node()
        self._toggle(cell)
        self.mover, self.waiter = self.waiter, self.mover
        self.open_count -= 1
        self.moves.append(cell)
        changes = self._changes(cell)
        before = [(side, near, self.shapes[side][near]) for side, near, _ in changes]
        for change in changes:
            self._assign(*change)
        try:
            yield
        finally:
            for change in before:
                self._assign(*change)
            self.moves.pop()
            self.open_count += 1
            self.mover, self.waiter = self.waiter, self.mover
            self._toggle(cell)

    def _toggle(self, cell: int) -> None:
        self.hash ^= mix(2 * cell + self.mover + 1)
        for ray, at in self._places(cell):
            self._marks[self.mover][ray] ^= 1 << at

    def _changes(self, cell: int) -> list[_Change]:
        """What a new mark here does to the shapes around it."""
        changes: list[_Change] = [(0, cell, _TAKEN), (1, cell, _TAKEN)]
        steps = 1, self._cols, self._cols + 1, 1 - self._cols
        for direction, (ray, at) in enumerate(self._places(cell)):
            is_open = self._extents[ray] & ~(self._marks[0][ray] | self._marks[1][ray])
            for place in range(max(at - self._k + 1, 0), at + self._k):
                if is_open >> place & 1:
                    near = cell + (place - at) * steps[direction]
                    for side in (0, 1):
                        old, new = (
                            self.shapes[side][near],
                            self._shape(side, ray, place),
                        )
                        if new != old[direction]:
                            shapes = *old[:direction], new, *old[direction + 1 :]
                            changes.append((side, near, shapes))
        return changes

    def _assign(self, side: int, cell: int, shapes: _Shapes) -> None:
        old, new = rate(self.shapes[side][cell]), rate(shapes)
        self.shapes[side][cell] = shapes
        self.score[side] += new.to_move - old.to_move
        self.score[1 - side] -= new.waiting - old.waiting
        for kind in old.kinds ^ new.kinds:
            self.cells[side][kind] ^= {cell}

    def _shape(self, side: int, ray: _Ray, at: int) -> int:
        # Only the places within reach are passed, so that the cache knows more of them.
        first = max(at - self._k + 1, 0)
        reach = (1 << at + self._k - first) - 1
        marks = self._marks[side][ray] >> first & reach
        room = (self._extents[ray] & ~self._marks[1 - side][ray]) >> first & reach
        return shape(marks, room, at - first, self._k)

    def _places(self, cell: int) -> list[tuple[_Ray, int]]:
        """The four rays through a cell, and its place on each."""
        row, col = divmod(cell, self._cols)
        return [
            ((0, row), col),
            ((1, col), row),
            ((2, col - row), col),
            ((3, col + row), col),
        ]

    def _may_stop(self, cell: int, fork: int) -> bool:
        """Whether this cell is the fork, or in a window of one of its threats."""
        if cell == fork:
            return True
        direction, shapes = self.direction(cell, fork), self.shapes[self.waiter]
        return (
            direction is not None
            and min(shapes[cell][direction], shapes[fork][direction]) >= FOUR
        )
