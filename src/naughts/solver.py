"""The result of a position, or of each of its moves, under perfect play."""

from dataclasses import dataclass
from functools import cache

from naughts._arguments import duration
from naughts._backend import kernels
from naughts._shared.limit import UNLIMITED, Limit
from naughts.position import Position, as_position, first_alike, other

__all__ = ["Outcome", "Solution", "analyse", "solve"]

MAX_SOLVED_CELLS = 64  # A side's marks are one machine word.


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


# Making the object would be a seventh of a small solve, and few different ones exist.
_shared_solution = cache(Solution)


def solve(
    position: Position | None = None, *, timeout: float | None = None
) -> Solution:
    """Search a position (default: empty 3x3) on a grid of up to 64 cells.

    Raises TimeoutError if that takes more than `timeout` seconds.

    >>> solve(Position.parse("-O-/-X-/---"))
    Solution(winner='X', move=0)
    """
    position, limit = as_position(position), limit_for(timeout)
    check_solvable(position, "solve")
    if (result := position.winner()) != "-":
        return Solution(result, None)
    try:
        found = kernels.solver.solve(position, None, limit)
    except TimeoutError:
        raise TimeoutError(f"not solved in {limit.seconds:g} seconds") from None
    assert found  # The nodes cannot run out.
    return _shared_solution(found[0], found[1])


def analyse(
    position: Position | None = None, *, timeout: float | None = None
) -> dict[int, Outcome]:
    """Return the Outcome of each move in a position (default: empty 3x3).

    After `timeout` seconds it returns what it has settled. On a grid of over 64 cells
    it needs a timeout, and settles only wins in up to three of the winner's moves.

    >>> analyse(Position.parse("XO-/-X-/--O"))[3]
    Outcome(winner='X', moves_left=3)
    """
    position, limit = as_position(position), limit_for(timeout)
    is_small = len(position.marks) <= MAX_SOLVED_CELLS
    if position.winner() != "-":
        return {}
    if not is_small and timeout is None:
        raise ValueError(
            f"analyse settles every move on grids of up to {MAX_SOLVED_CELLS} cells, "
            f"not {len(position.marks)}; give a timeout to get just the short wins"
        )
    return outcomes(position, position.open_slots(), limit)


def outcomes(position: Position, cells: list[int], limit: Limit) -> dict[int, Outcome]:
    """Of these open cells, where each of the solver's questions has the nodes."""
    is_last = position.marks.count("-") == 1
    last_moves = {cells[0]: Outcome("D", None)} if is_last else {}
    for cell in kernels.core.winning_moves(position, position.to_move):
        last_moves[cell] = Outcome(position.to_move, 1)
    others = [cell for cell in cells if cell not in last_moves]
    if len(position.marks) <= MAX_SOLVED_CELLS:
        settled = _settle_all(position, others, limit) | last_moves
    else:
        settled = _settle_short_games(position, others, limit) | last_moves
    return {cell: settled.get(cell, Outcome(None, None)) for cell in cells}


def limit_for(timeout: float | None) -> Limit:
    return UNLIMITED if timeout is None else Limit(duration(timeout, "timeout"))


def check_solvable(grid: Position, function: str) -> None:
    if (cells := grid.rows * grid.cols) > MAX_SOLVED_CELLS:
        raise ValueError(
            f"{function} takes grids of up to {MAX_SOLVED_CELLS} cells, not {cells}; "
            "use best_move for a strong move without a proof"
        )


def _settle_all(
    position: Position, cells: list[int], limit: Limit
) -> dict[int, Outcome]:
    alike = first_alike(position)
    unlike = sorted({alike[cell] for cell in cells})
    found = kernels.solver.prove_moves(position, unlike, limit)
    settled = {
        cell: Outcome(winner, moves_left and moves_left + 1)
        for cell, (winner, moves_left) in zip(unlike, found, strict=True)
    }
    return {cell: settled[alike[cell]] for cell in cells}


def _settle_short_games(
    position: Position, cells: list[int], limit: Limit
) -> dict[int, Outcome]:
    lengths = kernels.engine.short_games(position, cells, limit)
    winners = other(position.to_move), position.to_move
    return {cell: Outcome(winners[n % 2], n) for cell, n in lengths.items()}
