"""The questions that are put to the search, and the order in which they are put."""

import time
from contextlib import suppress

from naughts._pure.core.budget import OutOfNodesError
from naughts._pure.core.layout import sides_of
from naughts._pure.core.marks import positions_in
from naughts._pure.core.position import Position
from naughts._pure.core.sfc64 import Dice
from naughts._pure.solver.proof_search import ANY_MOVE, NO_LIMIT, ProofSearch, root_of
from naughts._shared.limit import MAX_NODES, SHORT, Limit

_AMPLE_BUDGET = 4096  # Most wins that a limit helps to find need no more.


def solve(
    position: Position, key: int | None, limit: Limit
) -> tuple[str, int, int | None] | None:
    """Return the winner, a move, and the moves left if those were easy to find.

    The move wins soon, draws, or loses late. Of equal moves it takes one by rank, which
    a key makes random. It returns None if a question needs over the limit's nodes, and
    raises TimeoutError when its time is up.
    """
    search = ProofSearch(position, limit)
    if key is not None:
        dice = Dice(key, 0)
        ranks = search.ranks = list(reversed(range(len(position.marks))))
        for cell in range(1, len(ranks)):
            other = dice.roll(cell + 1)
            ranks[cell], ranks[other] = ranks[other], ranks[cell]
    proof = Proof(position, search)
    proof.prove(limit)
    return (proof.winner, proof.move(), proof.moves_left) if proof.winner else None


def solve_boards(
    grid: Position,
    marks: memoryview,
    limit: Limit,
    winners: memoryview,
    moves: memoryview,
) -> None:
    """Do the same for each board whose winner is '?'. Each has a table of its own."""
    start = time.monotonic()
    for i, position in enumerate(positions_in(marks, grid)):
        if winners[i] == ord("?"):
            proof = Proof(position, ProofSearch(grid, limit.left(start)))
            proof.prove(limit)
            if proof.winner:
                winners[i], moves[i] = ord(proof.winner), proof.move()


class Proof:
    """What is proved of an unfinished position so far, and the ways to prove more.

    Each way stops when its nodes are spent. It loses little by that, since the search
    remembers what it has proved. Each raises TimeoutError at the deadline.
    """

    def __init__(self, position: Position, search: ProofSearch) -> None:
        self.winner: str | None = None
        self.moves_left: int | None = None  # Both sides', to the winning one.
        self._search, self._root = search, root_of(position)
        self._players = sides_of(position)
        self._lasts = 0  # Neither side can force a win in this many moves.
        self._answers: dict[bool, int | None] = {}  # With no limit, by `attacking`.
        self._move = ANY_MOVE

    def prove(self, limit: Limit) -> None:
        for nodes in limit.budgets():
            self.find_result(nodes)
            if self.winner:
                self.find_length(MAX_NODES, up_to=2 * SHORT)
                with suppress(TimeoutError):  # Beyond that, the length is a luxury.
                    self.find_length(min(_AMPLE_BUDGET, limit.nodes or MAX_NODES))
                return

    def move(self) -> int:
        if self._move != ANY_MOVE:
            return self._move
        # Every move comes to the same, so make one that looks right.
        return self._search.likeliest_move(self._root)

    def find_result(self, nodes: int) -> None:
        """Look for any win, and for a short one, which is often far easier to prove."""
        self.find_any_win(nodes)
        if not self.winner:  # This is wasted on a draw, so its share shrinks.
            self.find_length(min(nodes, _AMPLE_BUDGET + nodes // 16))

    def find_any_win(self, nodes: int) -> None:
        for attacking in (True, False):
            if not self.winner and attacking not in self._answers:
                with suppress(OutOfNodesError):
                    self._answers[attacking] = self._ask(attacking, NO_LIMIT, nodes)
                    self._conclude()

    def find_length(self, nodes: int, up_to: int = NO_LIMIT) -> None:
        """Ask if the game can be won in one move, then in two, and so on."""
        up_to = min(up_to, self._root.open.bit_count())
        with suppress(OutOfNodesError):
            while self.winner != "D" and not self.moves_left and self._lasts < up_to:
                attacker = self._players[self._lasts % 2]
                attacking = self._lasts % 2 == 0
                if self.winner in (None, attacker):
                    move = self._ask(attacking, self._lasts // 2 + 1, nodes)
                    self._move = self._move if move is None else move
                    if (move is not None) == attacking:
                        self.winner, self.moves_left = attacker, self._lasts + 1
                self._lasts += 1

    def _conclude(self) -> None:
        attack, defence = self._answers.get(True), self._answers.get(False)
        if attack is not None:
            self.winner, self._move = self._players[0], attack
        elif defence is None and False in self._answers:
            self.winner = self._players[1]
        elif defence is not None and True in self._answers:
            self.winner, self._move = "D", defence

    def _ask(self, attacking: bool, within: int, nodes: int) -> int | None:
        self._search.budget.nodes_left = nodes
        return self._search.find_move(self._root, attacking, within)
