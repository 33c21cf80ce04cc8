"""Judging each move of a game against the best one."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from naughts._shared.limit import Limit
from naughts._shared.stopping import heed_stop
from naughts.opponent._advice import Advice, advise, proved, searched
from naughts.opponent._resources import Searcher, searcher_for
from naughts.position import Position, as_position, positions_along

_MISTAKE, _BLUNDER = 0.1, 0.3  # The chance that each gives away.
_HOPELESS = 0.1  # With a lower chance, a side can no longer hold.
_HARDER = 10  # Times the effort: at the defaults, as much as a hint has.
_HARDEST = 100  # For a proof that is known to exist.
_KEY = 0


@dataclass(frozen=True)
class Remark:
    """A `move` beside the `best` one, with the mover's chance after each.

    The `verdict` is 'best', 'good', 'mistake' or 'blunder'. After the turning point,
    the loser could no longer hold.
    """

    __module__ = "naughts.opponent"  # So that a pickle names nothing private.

    move: int
    best: int
    chance: float
    best_chance: float
    verdict: str
    is_turning_point: bool


class Turn(NamedTuple):
    position: Position  # Before the move.
    played: Advice
    best: Advice

    @property
    def loss(self) -> float:
        return round(self.best.chance - self.played.chance, 3)

    @property
    def verdict(self) -> str:
        if self.played.move == self.best.move:
            return "best"
        if self.loss >= _BLUNDER:
            return "blunder"
        return "mistake" if self.loss >= _MISTAKE else "good"

    @property
    def is_fault(self) -> bool:
        return self.verdict in ("mistake", "blunder")


def review(
    moves: Iterable[int],
    start: Position | None = None,
    *,
    seconds: float = 0.1,
    nodes: int | float | None = None,
) -> list[Remark]:
    """Return a Remark on each cell played from `start` (default: empty 3x3).

    The `seconds`, or else the `nodes`, are for each move. The few that decide a verdict
    get more.

    >>> [remark.verdict for remark in review([4, 1, 0, 8, 6])]
    ['best', 'blunder', 'best', 'best', 'best']
    """
    if isinstance(moves, str | bytes) or not isinstance(moves, Iterable):
        raise TypeError(f"moves must be a list of cells, not {type(moves).__name__}")
    start, limit = as_position(start), Limit.asked_for(seconds, nodes)
    return remarks(judged(start, moves, limit))


def remarks(turns: list[Turn]) -> list[Remark]:
    turning = turning_point(turns)
    return [
        Remark(
            turn.played.move,
            turn.best.move,
            turn.played.chance,
            turn.best.chance,
            turn.verdict,
            index == turning,
        )
        for index, turn in enumerate(turns)
    ]


def judged(
    start: Position,
    moves: Iterable[int],
    limit: Limit,
    progress: Callable[[int], object] = lambda done: None,
    searcher: Searcher | None = None,
) -> list[Turn]:
    """A move is worth what the best reply to it leaves, so no two turns disagree."""
    given = list(islice(moves, len(start.marks) + 1))
    positions = positions_along(start, given)
    moves = list(map(operator.index, given[: len(positions) - 1]))
    searcher = searcher or searcher_for(limit.times(len(moves) + _HARDER))
    review, done = _Review(positions, moves, limit, searcher), 0
    while len(review.turns) < len(moves):
        progress(done := max(done, len(review.turns)))
        heed_stop()  # Each search may be too short to look for it.
        review.step_back()
    return review.turns


class _Review:
    """It goes from the last move back, so that what is proved there helps earlier ones.

    Where a verdict is in doubt, it returns to a later position to search it harder.
    """

    def __init__(
        self, positions: list[Position], moves: list[int], limit: Limit, table: Searcher
    ) -> None:
        self.turns: list[Turn] = []  # The last few.
        self._positions, self._moves, self._limit = positions, moves, limit
        self._searcher = table
        self._factors = [1] * len(positions)  # Of the effort, for each.
        self._choices: dict[int, Advice] = {}
        self._rivals: dict[int, Advice] = {}

    def step_back(self) -> None:
        index = len(self._moves) - len(self.turns) - 1
        after, played = index + 1, self._played(index)
        best = found = self._choice(index)
        if best.move == played.move and best.chance > played.chance and not best.winner:
            best = self._rival(index)  # It had not seen where the move leads.
        if best.move == played.move or played.merit >= best.merit:
            best = played
        if best.winner == "D" and not found.winner:  # Another move may yet win.
            best = Advice(best.move, best.chance)
        self.turns.insert(0, turn := Turn(self._positions[index], played, best))

        if found.winner and not best.winner:  # Follow the proof while the table has it.
            self._reconsider(after, min(2 * self._factors[after], _HARDEST))
        elif best.winner and not played.winner and turn.is_fault:
            self._reconsider(after, _HARDER)
        if len(self.turns) == len(self._moves):
            self._test_turning_point()

    def _test_turning_point(self) -> None:
        """The game may have been lost before it, or may not be lost after it."""
        if (turning := turning_point(self.turns)) is not None:
            values = [*(turn.best for turn in self.turns), self.turns[-1].played]
            for index in (turning, max(turning - 1, 0), turning + 1):
                if not values[index].winner and self._factors[index] < _HARDER:
                    self._reconsider(index, _HARDER)
                    return

    def _reconsider(self, index: int, factor: int) -> None:
        """Take back the turns that rest on a position, if it has had less effort."""
        if self._factors[index] < factor:
            self._factors[index], first = factor, len(self._moves) - len(self.turns)
            del self.turns[: index + 1 - first], self._choices[index]
            self._rivals.pop(index, None)

    def _played(self, index: int) -> Advice:
        move, after = self._moves[index], index + 1
        if (result := self._positions[after].winner()) != "-":
            length = None if result == "D" else 1
            return proved(self._positions[index], move, result, length)
        return _before(self.turns[0].best if self.turns else self._choice(after), move)

    def _choice(self, index: int) -> Advice:
        if index not in self._choices:
            limit = self._limit.times(self._factors[index])
            self._choices[index] = advise(
                self._positions[index], limit, _KEY, self._searcher, must_judge=True
            )
        return self._choices[index]

    def _rival(self, index: int) -> Advice:
        """The best of the moves that were not played."""
        if index not in self._rivals:
            position = self._positions[index]
            limit = self._limit.times(self._factors[index])
            others = set(position.open_slots()) - {self._moves[index]}
            self._rivals[index] = searched(
                position, limit, _KEY, self._searcher, others
            )
        return self._rivals[index]


def turning_point(turns: list[Turn]) -> int | None:
    """The index of the loser's last wrong move while the game could be held."""
    if not turns or _HOPELESS <= turns[-1].played.chance <= 1 - _HOPELESS:
        return None
    last = len(turns) - (1 if turns[-1].played.chance < _HOPELESS else 2)
    for index in range(last, -1, -2):
        if turns[index].best.chance >= _HOPELESS and turns[index].verdict != "best":
            return index
    return None


def _before(reply: Advice, move: int) -> Advice:
    """What the best reply says of the move that it answers."""
    moves_left = reply.moves_left and reply.moves_left + 1
    return Advice(move, round(1 - reply.chance, 3), reply.winner, moves_left)
