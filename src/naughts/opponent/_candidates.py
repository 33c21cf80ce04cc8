"""The best few moves, in order, and the play that is expected after each."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from naughts._arguments import count_between
from naughts._backend import kernels
from naughts._seeds import key_for
from naughts._shared.limit import MAX_NODES, Limit
from naughts.opponent._advice import Advice, advise, proved, searched
from naughts.opponent._remarks import Turn
from naughts.opponent._resources import Searcher, searcher_for, solver_limit
from naughts.position import Position, given_position, other
from naughts.solver import outcomes

_FIRST_SHARE = 0.5  # Of the time, for the best move, if others are wanted too.
_LINES_SHARE = 0.1
_FEW = 10  # Candidates that are given even when time is up.
_UNPROVED_LINE = 8  # Moves.
_LINE_NODES = 50_000  # For each move of a proof, which the table mostly holds.
_WIDER = 10  # Moves ranked, and times the effort, where a line has lost its win.


@dataclass(frozen=True)
class Candidate:
    """A `move`, the `line` of play expected from it on, and the mover's `chance`.

    A chance is an expected score, where a draw counts a half. `winner` is None without
    a proof. `moves_left` counts this move and both sides' to a proved win, at most.
    """

    __module__ = "naughts.opponent"  # So that a pickle names nothing private.

    move: int
    line: tuple[int, ...]
    chance: float
    winner: str | None
    moves_left: int | None


def evaluate(
    position: Position,
    *,
    count: int = 1,
    seconds: float = 1.0,
    nodes: int | float | None = None,
    seed: int | None = None,
) -> list[Candidate]:
    """Return up to `count` Candidates, best first, or none if the game is over.

    With `nodes` the clock is ignored, and then one `seed` gives one answer.

    >>> evaluate(Position.parse("XX-/OO-/---"))
    [Candidate(move=2, line=(2,), chance=1.0, winner='X', moves_left=1)]
    """
    position = given_position(position)
    count = count_between(count, "count", 1, MAX_NODES)
    limit, key = Limit.asked_for(seconds, nodes), key_for(seed)
    if position.winner() != "-":
        return []
    found = Ranking(position, limit, key).best(count)
    return [
        Candidate(a.move, line, a.chance, a.winner, a.moves_left) for a, line in found
    ]


def best_move(
    position: Position,
    *,
    seconds: float = 1.0,
    nodes: int | float | None = None,
    seed: int | None = None,
) -> int:
    """Return the move of `evaluate`'s first Candidate, at once if it is forced.

    >>> best_move(Position.parse("XX-/-O-/---"))
    2
    """
    position = given_position(position)
    limit, key = Limit.asked_for(seconds, nodes), key_for(seed)
    if position.winner() != "-":
        raise ValueError("the game is over")
    return advise(position, limit, key).move


class Ranking:
    """The searches for one position's candidates, which share a table and a clock."""

    def __init__(
        self,
        position: Position,
        limit: Limit,
        key: int,
        searcher: Searcher | None = None,
    ) -> None:
        self._position, self._limit, self._key = position, limit, key
        self._searcher = searcher or searcher_for(limit)
        self._start = time.monotonic()

    def best(self, count: int) -> Iterator[tuple[Advice, tuple[int, ...]]]:
        """Each with its line."""
        for place, advice in enumerate(self.moves(count)[:count]):
            is_late = place >= _FEW and not self._until(1).seconds
            yield advice, (advice.move,) if is_late else tuple(self.line(advice))

    def moves(self, count: int) -> list[Advice]:
        """Best first. After `count` of them come any others that were proved."""
        limit = self._until(_FIRST_SHARE if count > 1 else 1 - _LINES_SHARE)
        position, searcher = self._position, self._searcher
        first = advise(position, limit, self._key, searcher, must_judge=True)
        found = {}
        if count > 1 or not (first.winner == "D" or first.moves_left):
            found = self._settled(position.open_slots() if count > 1 else [first.move])
        if first.moves_left or first.move not in found:
            found[first.move] = first
        found |= {advice.move: advice for advice in self._others(first, found, count)}
        # Only a better result displaces the first, which is what best_move plays.
        return sorted(
            found.values(),
            key=lambda a: (a.chance, a.move == first.move, a.merit),
            reverse=True,
        )

    def _until(self, share: float) -> Limit:
        return self._limit.left(self._start, share)

    def _settled(self, cells: list[int]) -> dict[int, Advice]:
        position = self._position
        limit = solver_limit(self._until(1 - _LINES_SHARE), position, len(cells))
        return {
            cell: proved(position, cell, outcome.winner, outcome.moves_left)
            for cell, outcome in outcomes(position, cells, limit).items()
            if outcome.winner
        }

    def _others(
        self, first: Advice, known: dict[int, Advice], count: int
    ) -> Iterator[Advice]:
        """The best of the unsettled moves, then the best of the rest, and so on."""
        position, last = self._position, first
        cells = set(position.open_slots()).difference(known)
        wins = sum(advice.chance == 1 for advice in known.values())
        wanted = min(count - max(wins, 1), len(cells))
        # On an empty grid the network rates all cells alike, the corners included.
        is_empty = "X" not in position.marks
        likeliest = kernels.core.busiest_cells(position) if is_empty else ()
        for done in range(wanted):
            seconds, nodes, _ = self._until(1 - _LINES_SHARE)
            if done >= _FEW and not seconds:
                return
            limit = Limit(seconds / (wanted - done), nodes and nodes // wanted)
            among = cells.intersection(likeliest) or cells
            advice = searched(position, limit, self._key, self._searcher, among)
            if not advice.winner:
                if first.winner == other(position.to_move):
                    advice = proved(position, advice.move, first.winner, None)
                else:  # A longer search ranked it lower, and is more to be trusted.
                    last = advice = Advice(advice.move, min(advice.chance, last.chance))
            cells.remove(advice.move)
            yield advice

    def line(self, advice: Advice, turns: Sequence[Turn] = ()) -> Iterator[int]:
        """A proof is followed to the end. A review's turns outrank the table."""
        yield advice.move
        position, is_proof = self._position.play(advice.move), bool(advice.winner)
        nodes = min(self._limit.nodes or math.inf, _LINE_NODES) if is_proof else 0
        length = advice.moves_left or len(position.marks)
        search = self._key, self._searcher
        for left in range((length if is_proof else _UNPROVED_LINE) - 1, 0, -1):
            seconds = self._until(1).seconds
            if position.winner() != "-" or not (is_proof or seconds):
                return
            limit = Limit(seconds, int(nodes))
            step = next((t.best for t in turns if t.position == position), None)
            step = step or advise(position, limit, *search, must_judge=is_proof)
            if advice.moves_left and _dawdles(step, left):
                wider = Ranking(position, limit.times(_WIDER), *search)
                step = max(wider.moves(_WIDER), key=lambda move: move.merit)
                if _dawdles(step, left):
                    return
            if is_proof and step.winner != advice.winner:
                return
            position = position.play(step.move)
            yield step.move


def _dawdles(step: Advice, moves_left: int) -> bool:
    """Whether it wins, but perhaps not within the moves that were promised."""
    return step.chance == 1 and (step.moves_left or math.inf) > moves_left
