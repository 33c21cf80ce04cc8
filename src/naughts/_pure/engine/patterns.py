"""A grid that knows the shapes and patterns of every open cell, as marks come and go.

The sides are 0 for X and 1 for O.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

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
    kinds_of,
    sight,
)

_Change = tuple[int, int, int, int, int]  # A side, cell, direction, shape and pattern.
_Ray = tuple[int, int]  # A direction, and which of the rays that run that way.


class Grid:
    """Each move tried is a node, and counts against the budget that `allow` sets."""

    def __init__(self, position: Position, key: int) -> None:
        marks, self._cols, self._k = position.marks, position.cols, position.k
        self._key, self._open_at_first = key, position.open_slots()
        self.mover, self.waiter = (0, 1) if position.to_move == "X" else (1, 0)
        self.open_count = marks.count("-")
        self.moves: list[int] = []
        self.hash = 1  # Not 0, which the kernel's table has in its unused slots.
        self.cells: list[list[set[int]]] = [[set() for _ in KINDS] for _ in range(2)]
        # For each side and cell, in the four directions.
        self.shapes = [[[DEAD] * 4 for _ in marks] for _ in range(2)]
        self.patterns = [[[0] * 4 for _ in marks] for _ in range(2)]
        self.allow(0, 0)

        # Each ray is a word, with a bit for each place along it.
        self._extents: dict[_Ray, int] = defaultdict(int)
        self._marks: list[dict[_Ray, int]] = [defaultdict(int), defaultdict(int)]
        places = [self._places(cell) for cell in range(len(marks))]
        for cell, mark in enumerate(marks):
            for ray, at in places[cell]:
                self._extents[ray] |= 1 << at
            if mark != "-":
                self._toggle("XO".index(mark), cell)
        for cell in self._open_at_first:
            for (ray, at), side in product(places[cell], (0, 1)):
                self._assign(side, cell, ray[0], *self._sight(side, ray, at))

    def allow(self, nodes: float, deadline: float) -> None:
        self.budget = Budget(nodes, deadline)

    @property
    def is_pressed(self) -> bool:
        return bool(self.theirs(FORKS))

    def mine(self, kind: int) -> set[int]:
        return self.cells[self.mover][kind]

    def theirs(self, kind: int) -> set[int]:
        return self.cells[self.waiter][kind]

    def either(self, kind: int) -> set[int]:
        return self.mine(kind) | self.theirs(kind)

    def luck(self, cell: int) -> int:
        """Orders the cells as the seed decides."""
        return _mix(self._key + cell) % 2**16 << 12 | cell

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
        return self.either(MATTERS)

    def idle_cells(self) -> list[int]:
        """The open cells that do not matter."""
        busy = self.either(MATTERS).union(self.moves)
        return [cell for cell in self._open_at_first if cell not in busy]

    def along(self, cell: int, direction: int, reach: int) -> dict[int, int]:
        """The other open cells within reach on a ray, and their places on it."""
        ray, at = self._places(cell)[direction]
        step = (1, self._cols, self._cols + 1, 1 - self._cols)[direction]
        is_open = self._extents[ray] & ~(self._marks[0][ray] | self._marks[1][ray])
        near = (p for p in range(max(at - reach, 0), at + reach + 1) if p != at)
        return {cell + (p - at) * step: p for p in near if is_open >> p & 1}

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
        self.budget.count_node()
        self._toggle(self.mover, cell)
        self.mover, self.waiter = self.waiter, self.mover
        self.open_count -= 1
        self.moves.append(cell)
        before = [self._assign(*change) for change in self._changes(cell)]
        try:
            yield
        finally:
            for change in before:
                self._assign(*change)
            self.moves.pop()
            self.open_count += 1
            self.mover, self.waiter = self.waiter, self.mover
            self._toggle(self.mover, cell)

    def _toggle(self, side: int, cell: int) -> None:
        self.hash ^= _mix(2 * cell + side + 1)
        for ray, at in self._places(cell):
            self._marks[side][ray] ^= 1 << at

    def _changes(self, cell: int) -> Iterator[_Change]:
        """What a new mark here does to its own cell, and those around it."""
        for (ray, _), side in product(self._places(cell), (0, 1)):
            direction = ray[0]
            yield side, cell, direction, DEAD, 0
            for near, place in self.along(cell, direction, self._k - 1).items():
                yield side, near, direction, *self._sight(side, ray, place)

    def _assign(
        self, side: int, cell: int, direction: int, shape: int, pattern: int
    ) -> _Change:
        """Returns the change that would undo it."""
        shapes, patterns = self.shapes[side][cell], self.patterns[side][cell]
        undoing = side, cell, direction, shapes[direction], patterns[direction]
        patterns[direction] = pattern
        if shape != shapes[direction]:
            old_kinds, shapes[direction] = kinds_of(*shapes), shape
            for kind in old_kinds ^ kinds_of(*shapes):
                self.cells[side][kind] ^= {cell}
        return undoing

    def _sight(self, side: int, ray: _Ray, at: int) -> tuple[int, int]:
        # Only the places within reach are passed, so that the cache knows more of them.
        first = max(at - self._k + 1, 0)
        near = self._extents[ray] & (1 << at + self._k) - 1
        room = (near & ~self._marks[1 - side][ray]) >> first
        other_room = (near & ~self._marks[side][ray]) >> first
        return sight(room, other_room, at - first, self._k)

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


def _mix(number: int) -> int:
    """Scramble 64 bits."""
    for factor in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93):
        number = number * factor % 2**64
        number ^= number >> 32
    return number
