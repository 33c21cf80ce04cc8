"""The result of a position, or of each of its moves, under perfect play."""

import contextlib
import math
import time
from dataclasses import dataclass

from naughts._backend import kernels
from naughts._checks import duration
from naughts.position import Position, as_position, first_alike, other
from naughts.solver._proof import MAX_SOLVED_CELLS, NO_NODE_LIMIT, Proof, prove_all

__all__ = ["Outcome", "Solution", "analyse", "solve"]


@dataclass(frozen=True)
class Solution:
    """The `winner` ('X', 'O' or 'D') and a `move` that achieves it, None if over."""

    winner: str
    move: int | None


@dataclass(frozen=True)
class Outcome:
    """Where a move leads, if the winner hurries and the loser delays.

    `winner` is 'X', 'O' or 'D'. `moves_left` counts this move and both sides', and is
    None for a draw. Either is None if time ran out before it was settled.
    """

    winner: str | None
    moves_left: int | None


def solve(
    position: Position | None = None, *, timeout: float | None = None
) -> Solution:
    """Search a position (default: empty 3x3) on a grid of up to 64 cells.

    Raises TimeoutError if that takes more than `timeout` seconds.

    >>> solve(Position.parse("-O-/-X-/---"))
    Solution(winner='X', move=0)
    """
    position, seconds = as_position(position), _seconds(timeout)
    if len(position.marks) > MAX_SOLVED_CELLS:
        raise ValueError(
            f"solve takes grids of up to {MAX_SOLVED_CELLS} cells, "
            f"not {len(position.marks)}; "
            "use best_move for a strong move without a proof"
        )
    if (result := position.winner()) != "-":
        return Solution(result, None)
    try:
        return Solution(*Proof(position, time.monotonic() + seconds).solve())
    except TimeoutError:
        raise TimeoutError(f"not solved in {seconds:g} seconds") from None


def analyse(
    position: Position | None = None, *, timeout: float | None = None
) -> dict[int, Outcome]:
    """Return the Outcome of each move in a position (default: empty 3x3).

    After `timeout` seconds it returns what it has settled. On a grid of over 64 cells
    it needs a timeout, and settles only wins in up to three of the winner's moves.

    >>> analyse(Position.parse("XO-/-X-/--O"))[3]
    Outcome(winner='X', moves_left=3)
    """
    position, seconds = as_position(position), _seconds(timeout)
    deadline = time.monotonic() + seconds
    is_small = len(position.marks) <= MAX_SOLVED_CELLS
    if position.winner() != "-":
        return {}
    if not is_small and timeout is None:
        raise ValueError(
            f"analyse settles every move on grids of up to {MAX_SOLVED_CELLS} cells, "
            f"not {len(position.marks)}; give a timeout to get just the short wins"
        )
    cells = position.open_slots()
    last_moves = {cells[0]: Outcome("D", None)} if len(cells) == 1 else {}
    for cell in kernels.tactics.winning_moves(position, position.to_move):
        last_moves[cell] = Outcome(position.to_move, 1)
    others = [cell for cell in cells if cell not in last_moves]
    settle = _settle_all if is_small else _settle_short_games
    settled = settle(position, others, deadline) | last_moves
    return {cell: settled.get(cell, Outcome(None, None)) for cell in cells}


def _seconds(timeout: float | None) -> float:
    return math.inf if timeout is None else duration(timeout, "timeout")


def _settle_all(
    position: Position, cells: list[int], deadline: float
) -> dict[int, Outcome]:
    root, alike = Proof(position, deadline), first_alike(position)
    proofs = {cell: root.after(cell) for cell in cells if alike[cell] == cell}
    with contextlib.suppress(TimeoutError):
        prove_all(list(proofs.values()))
    outcomes = {
        cell: Outcome(proof.winner, proof.moves_left and proof.moves_left + 1)
        for cell, proof in proofs.items()
    }
    return {cell: outcomes[alike[cell]] for cell in cells}


def _settle_short_games(
    position: Position, cells: list[int], deadline: float
) -> dict[int, Outcome]:
    lengths = kernels.root_search.short_games(position, cells, deadline)
    winners = other(position.to_move), position.to_move
    return {cell: Outcome(winners[n % 2], n) for cell, n in lengths.items()}
