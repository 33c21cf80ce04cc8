"""Monte Carlo tree search, on the playouts of the tactics kernel."""

import math
import time
from dataclasses import dataclass, field

from naughts import _backend
from naughts.position import Position, other

_BREADTH = 12  # The moves that a node considers.
_EXPLORATION = 1.0
_MAX_VISITS = 200_000  # Keeps the tree to about 200 MB.
_LOSS, _DRAW, _WIN = 0.0, 0.5, 1.0


@dataclass(slots=True)
class _Node:
    """A position, valued for the side to move in it."""

    moves: list[int] = field(default_factory=list)
    priors: list[float] = field(default_factory=list)
    children: list["_Node"] = field(default_factory=list)  # For the first few moves.
    settled: float | None = None  # The value, once threats have decided it.
    total: float = 0.0
    visits: int = 0

    def value(self) -> float:
        return self.total / self.visits if self.settled is None else self.settled

    def most_urgent(self) -> int:
        """The move to look at next: good so far, or promising and little tried."""
        pull = _EXPLORATION * math.sqrt(self.visits)
        urgencies = [
            1 - child.value() + pull * prior / (1 + child.visits)
            if child.settled != _WIN
            else -1
            for child, prior in zip(self.children, self.priors, strict=False)
        ]
        if len(self.children) < len(self.moves):
            so_far = self.value() if self.visits else _DRAW
            urgencies.append(so_far + pull * self.priors[len(self.children)])
        return urgencies.index(max(urgencies))

    def settle(self) -> None:
        values = [child.settled for child in self.children if child.settled is not None]
        if _LOSS in values or len(values) == len(self.moves):
            self.settled = 1 - min(values)


class TreeSearch:
    """Looks for a move until the playouts are spent or the deadline is near."""

    def __init__(self, key: int, playouts: float, deadline: float) -> None:
        self._key, self._playouts, self._deadline = key, playouts, deadline
        self._blocks = 0
        self._last_look = time.monotonic()
        self._longest_step = 0.0

    def choose(self, position: Position) -> int:
        root = _expand(position)
        try:
            while root.settled is None and root.visits < _MAX_VISITS:
                self._visit(root, position)
        except TimeoutError:
            pass

        def merit(i: int) -> tuple[float, int]:
            child = root.children[i] if i < len(root.children) else _Node()
            return -(_DRAW if child.settled is None else child.settled), child.visits

        return root.moves[max(range(len(root.moves)), key=merit)]

    def _visit(self, root: _Node, position: Position) -> None:
        """Walk down to a new position, value it, and carry the value back up."""
        path = [root]
        value = None
        while value is None:
            self._check_budget()
            node = path[-1]
            choice = node.most_urgent()
            position = position.play(node.moves[choice])
            if choice == len(node.children):
                node.children.append(_expand(position))
            child = node.children[choice]
            path.append(child)
            if child.settled is not None:
                value = child.settled
                self._playouts -= 1
            elif not child.visits and len(child.moves) > 1:  # Follow a forced move on.
                value = self._play_out(position)
        for node in reversed(path):
            node.total += value
            node.visits += 1
            if node.children:
                node.settle()
            value = 1 - value

    def _play_out(self, position: Position) -> float:
        # Few enough that one step stays short on the largest grid, in pure Python.
        games = int(min(max(1024 // position.marks.count("-"), 1), 8, self._playouts))
        self._playouts -= games
        self._blocks += 1
        points = _backend.tactics.playout_points(
            position, self._key, self._blocks, games
        )
        return points / (2 * games)

    def _check_budget(self) -> None:
        now = time.monotonic()
        self._longest_step = max(self._longest_step * 0.99, now - self._last_look)
        self._last_look = now
        if self._playouts <= 0 or now + self._longest_step > self._deadline:
            raise TimeoutError


def _expand(position: Position) -> _Node:
    """A node for a position in which the side to move has no winning move."""
    if "-" not in position.marks:
        return _Node(settled=_DRAW)
    if threats := _backend.tactics.winning_moves(position, other(position.to_move)):
        return _Node(threats[:1], [1.0], settled=_LOSS if len(threats) > 1 else None)
    scored = _backend.tactics.promising_moves(position, _BREADTH)
    total = sum(score + 1 for _, score in scored)
    return _Node([move for move, _ in scored], [(s + 1) / total for _, s in scored])
