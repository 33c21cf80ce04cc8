"""Judging each move of a game against the best one."""

import operator
import time
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from naughts._pure.core.budget import heed_stop
from naughts.opponent._advice import (
    ALL_BUT_SURE,
    Advice,
    Effort,
    advise,
    proved,
    searched,
)
from naughts.position import Position, positions_along

_MISTAKE, _BLUNDER = 0.1, 0.3  # The chance that each gives away.
_HOPELESS = 0.1  # With a lower chance, a side can no longer hold.
_KEY = 0


class Turn(NamedTuple):
    position: Position  # Before the move.
    played: Advice
    best: Advice

    @property
    def verdict(self) -> str:
        if self.played.move == self.best.move:
            return "best"
        loss = round(self.best.chance - self.played.chance, 3)
        if loss >= _BLUNDER or self.played.chance < ALL_BUT_SURE < self.best.chance:
            return "blunder"
        return "mistake" if loss >= _MISTAKE else "good"

    @property
    def is_fault(self) -> bool:
        return self.verdict in ("mistake", "blunder")


def judged(
    start: Position,
    moves: Iterable[int],
    effort: Effort,
    progress: Callable[[int], object] = lambda done: None,
) -> list[Turn]:
    """From the last move back, so that what is proved there helps the earlier ones."""
    given = list(islice(moves, len(start.marks) + 1))
    positions, moves = positions_along(start, given), list(map(operator.index, given))
    if not moves:
        return []
    nodes = effort.nodes and effort.nodes * len(moves)
    searcher = Effort(effort.seconds * len(moves), nodes).searcher()

    def search(position: Position, among: list[int]) -> Advice:
        deadline = time.monotonic() + effort.seconds
        return searched(position, effort.nodes, deadline, _KEY, searcher, among)

    end, reply, turns = positions.pop(), None, list[Turn]()
    if (result := end.winner()) == "-":
        reply = advise(end, effort, _KEY, searcher, must_judge=True)
    for position, move in zip(reversed(positions), reversed(moves), strict=True):
        if reply:
            played = _before(reply, move)
        else:
            played = proved(position, move, result, None if result == "D" else 1)
        best = advise(position, effort, _KEY, searcher, must_judge=True)
        if best.move == move and played.winner and not best.winner:
            # The search has not seen where the move leads, so it must think again.
            others = [cell for cell in position.open_slots() if cell != move]
            best = search(position, others) if others and played.chance < 1 else played
        elif best.chance == 1 and best.move != move and not played.winner:
            played = search(position, [move])  # It may be another way to win.
        reply, played = _reconciled(best, played)
        turns.append(Turn(position, played, reply))
        progress(len(turns))
        heed_stop()  # Each search may be too short to look for it.
    return turns[::-1]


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


def _reconciled(best: Advice, played: Advice) -> tuple[Advice, Advice]:
    """The two, made to agree. A proof outranks an estimate."""
    if best.move == played.move:
        played = best
    elif best.winner and not played.winner and best.chance == 0:
        best = played = best._replace(move=played.move, moves_left=None)
    elif best.winner and not played.winner:
        played = played._replace(chance=min(played.chance, best.chance - 0.001))
    elif played.merit >= best.merit:
        best = played
    return best, played
