"""The questions that are put to the search, and the order in which they are put."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from naughts._backend import kernels
from naughts._pure.core.budget import OutOfNodesError
from naughts.position import Position, other, possible_lines, symmetries

MAX_SOLVED_CELLS = 64  # A side's marks are one machine word.
NO_NODE_LIMIT = 2**62
SHORT = 3  # A win in so few of the winner's moves is never missed.

_ANY_MOVE = _ANY_LENGTH = 64  # As the search spells them.
_FIRST_BUDGET = 256  # Nodes.
_AMPLE_BUDGET = 4096  # Most wins that a limit helps to find need no more.


class Proof:
    """What is proved of an unfinished position so far, and the ways to prove more.

    Each way stops when its nodes are spent. It loses little by that, since the search
    remembers what it has proved. Each raises TimeoutError at the deadline.
    """

    def __init__(
        self,
        position: Position,
        deadline: float,
        ranks: list[int] | None = None,
        parent: "Proof | None" = None,
    ) -> None:
        """Of equal moves it takes that of highest rank, which by default is the first.

        The ranks are below 64. A parent shares its search's table.
        """
        self.position, self.deadline = position, deadline
        self._ranks = ranks or list(reversed(range(len(position.marks))))
        self.search: kernels.proof_search.ProofSearch = (
            parent.search
            if parent
            else kernels.proof_search.ProofSearch(_lines(position))
        )
        self._symmetries = symmetries(position)
        self.winner: str | None = None
        self.moves_left: int | None = None  # Both sides', to the winning one.
        self._players = position.to_move, other(position.to_move)
        self._marks = [_bits_of(position.marks, mark) for mark in self._players]
        self._lasts = 0  # Neither side can force a win in this many moves.
        self._answers: dict[bool, int | None] = {}  # With no limit, by `attacking`.
        self._move: int | None = None

    def after(self, cell: int) -> "Proof":
        return Proof(self.position.play(cell), self.deadline, parent=self)

    def find_result(self, nodes: int) -> None:
        """Look for any win, and for a short one, which is often far easier to prove."""
        for attacking in (True, False):
            if not self.winner and attacking not in self._answers:
                with suppress(OutOfNodesError):
                    self._answers[attacking] = self._ask(attacking, _ANY_LENGTH, nodes)
                    self._conclude()
        if not self.winner:  # This is wasted on a draw, so its share shrinks.
            self.find_length(min(nodes, _AMPLE_BUDGET + nodes // 16))

    def find_length(self, nodes: int, up_to: int = _ANY_LENGTH) -> None:
        """Ask if the game can be won in one move, then in two, and so on."""
        up_to = min(up_to, self.position.marks.count("-"))
        with suppress(OutOfNodesError):
            while self.winner != "D" and not self.moves_left and self._lasts < up_to:
                attacker = self._players[self._lasts % 2]
                attacking = attacker == self.position.to_move
                if self.winner in (None, attacker):
                    move = self._ask(attacking, self._lasts // 2 + 1, nodes)
                    self._move = self._move if move is None else move
                    if (move is not None) == attacking:
                        self.winner, self.moves_left = attacker, self._lasts + 1
                self._lasts += 1

    def solve(self, max_nodes: int = NO_NODE_LIMIT) -> tuple[str, int]:
        """The winner, and a move: to win soon, to draw, or to lose late."""
        for nodes in _budgets(max_nodes):
            self.find_result(nodes)
            if self.winner:
                self.find_length(NO_NODE_LIMIT, up_to=2 * SHORT)
                # Beyond that, the length is a luxury.
                with suppress(TimeoutError):
                    self.find_length(min(_AMPLE_BUDGET, max_nodes))
                return self.winner, self._natural_move()
        raise OutOfNodesError

    def _natural_move(self) -> int:
        if self._move is not None and self._move != _ANY_MOVE:
            return self._move
        # Every move comes to the same, so make one that looks right.
        cells = kernels.tactics.winning_moves(self.position, self._players[1])
        cells = cells or kernels.tactics.busiest_cells(self.position)
        return max(cells, key=self._ranks.__getitem__)

    def _conclude(self) -> None:
        me, you = self._players
        if self._answers.get(True) is not None:
            self.winner, self._move = me, self._answers[True]
        elif self._answers.get(False, _ANY_MOVE) is None:
            self.winner = you
        elif len(self._answers) == 2:
            self.winner, self._move = "D", self._answers[False]

    def _ask(self, attacking: bool, within: int, nodes: int) -> int | None:
        bonuses = self._ranks
        if attacking and within <= SHORT:  # These wins are all as good: rank decides.
            bonuses = [rank << 40 for rank in bonuses]
        mine, theirs = self._marks
        return self.search.find_move(
            mine,
            theirs,
            self._symmetries,
            bonuses,
            attacking,
            within,
            nodes,
            self.deadline,
        )


def prove_all(proofs: list[Proof]) -> None:
    """Find every result, easiest first, and then every length."""
    for up_to in (2, 2 * SHORT):
        for proof in proofs:
            proof.find_length(_FIRST_BUDGET, up_to)
    for nodes in _budgets():
        if not (unsettled := [proof for proof in proofs if not proof.winner]):
            break
        for proof in unsettled:
            proof.find_result(nodes)
    for nodes in _budgets():
        if all(proof.winner == "D" or proof.moves_left for proof in proofs):
            break
        for proof in proofs:
            proof.find_length(nodes)


def _budgets(most: int = NO_NODE_LIMIT) -> Iterator[int]:
    """Doubling budgets, so that no hard question keeps an easy one waiting."""
    nodes = _FIRST_BUDGET
    while nodes < most:
        yield nodes
        nodes *= 2
    yield most


def _bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def _bits_of(marks: str, mark: str) -> int:
    return _bits(cell for cell, found in enumerate(marks) if found == mark)


def _lines(position: Position) -> list[int]:
    """Their order breaks the search's ties, so seeded moves depend on it."""
    steps = 1, position.cols, position.cols + 1, position.cols - 1
    lines: list[range] = []
    for mark in "XO":
        found = possible_lines(position, mark)
        lines += sorted(found, key=lambda line: (steps.index(line.step), line.start))
    return [_bits(line) for line in dict.fromkeys(lines)]
