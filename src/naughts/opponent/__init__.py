"""What the engine sees, on any grid and within a budget."""

from collections.abc import Iterable
from dataclasses import dataclass

from naughts._arguments import count_between
from naughts._seeds import key_for
from naughts.opponent._advice import (
    ALWAYS_SOLVED,
    MAX_NODES,
    Advice,
    Effort,
    Searcher,
    advise,
    searched,
)
from naughts.opponent._candidates import Ranking
from naughts.opponent._remarks import Turn, judged, turning_point
from naughts.position import Position, as_position, given_position

__all__ = ["Candidate", "Remark", "best_move", "evaluate", "review"]

_NODES_PER_PLAYOUT = 10


@dataclass(frozen=True)
class Candidate:
    """A `move`, the `line` of play expected from it on, and the mover's `chance`.

    A chance is an expected score, where a draw counts a half. `winner` is None without
    a proof. `moves_left` counts this move and both sides' to a proved win, at most.
    """

    move: int
    line: tuple[int, ...]
    chance: float
    winner: str | None
    moves_left: int | None


@dataclass(frozen=True)
class Remark:
    """A `move` beside the `best` one, with the mover's chance after each.

    The `verdict` is 'best', 'good', 'mistake' or 'blunder'. After the turning point,
    the loser could no longer hold.
    """

    move: int
    best: int
    chance: float
    best_chance: float
    verdict: str
    is_turning_point: bool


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
    effort, key = Effort.asked_for(seconds, nodes), key_for(seed)
    if position.winner() != "-":
        return []
    found = Ranking(position, effort, key).best(count)
    return [
        Candidate(a.move, line, a.chance, a.winner, a.moves_left) for a, line in found
    ]


def best_move(
    position: Position,
    *,
    seconds: float = 1.0,
    nodes: int | float | None = None,
    playouts: int | float | None = None,
    seed: int | None = None,
) -> int:
    """Return the move of `evaluate`'s first Candidate, at once if it is forced.

    `playouts` is another way to give `nodes`, ten to each.

    >>> best_move(Position.parse("XX-/-O-/---"))
    2
    """
    position = given_position(position)
    if playouts is not None:
        if nodes is not None:
            raise ValueError("give nodes or playouts, not both")
        playouts = count_between(playouts, "playouts", 1, MAX_NODES)
        nodes = min(_NODES_PER_PLAYOUT * playouts, MAX_NODES)
    effort, key = Effort.asked_for(seconds, nodes), key_for(seed)
    if position.winner() != "-":
        raise ValueError("the game is over")
    return advise(position, effort, key).move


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
    start, effort = as_position(start), Effort.asked_for(seconds, nodes)
    return remarks(judged(start, moves, effort))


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
