"""The result of a position under perfect play."""

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from naughts import _backend
from naughts._checks import duration
from naughts.position import Position, as_position, other, possible_lines

__all__ = ["Solution", "solve"]

MAX_CELLS = 64  # A side's marks are one machine word.
NO_NODE_LIMIT = 2**62


@dataclass(frozen=True)
class Solution:
    """The `winner` ('X', 'O' or 'D') and a `move` that achieves it, None if over."""

    winner: str
    move: int | None


def solve(
    position: Position | None = None, *, timeout: float | None = None
) -> Solution:
    """Search a position (default: empty 3x3) on a grid of up to 64 cells.

    Raises TimeoutError if that takes more than `timeout` seconds.
    """
    position = as_position(position)
    seconds = math.inf if timeout is None else duration(timeout, "timeout")
    if len(position.marks) > MAX_CELLS:
        raise ValueError(
            f"solve takes grids of up to {MAX_CELLS} cells, not {len(position.marks)}; "
            "use best_move for a strong move without a proof"
        )
    if (result := position.winner()) != "-":
        return Solution(result, None)
    try:
        return Solution(*prove(position, NO_NODE_LIMIT, time.monotonic() + seconds))
    except TimeoutError:
        raise TimeoutError(f"not solved in {seconds:g} seconds") from None


def prove(position: Position, max_nodes: int, deadline: float) -> tuple[str, int]:
    """The winner and the move for an unfinished game, or TimeoutError."""
    players = me, you = position.to_move, other(position.to_move)
    mine, theirs = (
        _bits(cell for cell, mark in enumerate(position.marks) if mark == player)
        for player in players
    )
    my_lines, their_lines = (
        [*map(_bits, possible_lines(position, p))] for p in players
    )
    problem = mine, theirs, my_lines, their_lines, _symmetries(position)

    for result, attacking, lines in ((me, True, my_lines), ("D", False, their_lines)):
        if lines:
            move = _backend.search.find_move(*problem, attacking, max_nodes, deadline)
            if move is not None:
                return result, move
    # Every move gives the same result, so make the one that resists best.
    threats = _backend.tactics.winning_moves(position, you)
    ((natural, _),) = _backend.tactics.promising_moves(position, 1)
    return you if their_lines else "D", threats[0] if threats else natural


def _bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def _symmetries(position: Position) -> list[list[int]]:
    """The turns and reflections that leave the marks as they are, as cells' images."""
    rows, cols = range(position.rows), range(position.cols)
    images = []
    for down, across in product((rows, rows[::-1]), (cols, cols[::-1])):
        images.append([row * position.cols + col for row in down for col in across])
        if position.rows == position.cols:
            images.append([row * position.cols + col for col in across for row in down])
    return [
        image
        for image in images[1:]  # The first changes nothing.
        if "".join(position.marks[cell] for cell in image) == position.marks
    ]
