"""The result of a position, or of each of its moves, under perfect play."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, product, repeat
from threading import Thread

from naughts._arguments import duration, thread_limit
from naughts._backend import backend_info, kernels
from naughts._shared.cores import usable_cores
from naughts._shared.limit import FIRST_BUDGET, SHORT, UNLIMITED, Limit
from naughts._shared.stopping import Stop, Stopped
from naughts.position import Position, as_position, first_alike, other

__all__ = ["Outcome", "Solution", "analyse", "solve"]

MAX_SOLVED_CELLS = 64  # A side's marks are one machine word.
QUICK = Limit(nodes=1 << 12)  # For each question, before a solve counts as long.
_QUICK_WIN_NODES = [1 << bits for bits in range(14, 19)]  # Between stints, in turn.
_STINT_NODES = 100_000  # Far more than it takes to find where the last stint ended.

_Progress = Callable[[float], object] | None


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
    position: Position | None = None,
    *,
    timeout: float | None = None,
    threads: int | None = None,
) -> Solution:
    """Search a position (default: empty 3x3) on a grid of up to 64 cells.

    Raises TimeoutError if that takes more than `timeout` seconds. A long search uses
    every core, or at most `threads`, and its move does not depend on how many.

    >>> solve(Position.parse("-O-/-X-/---"))
    Solution(winner='X', move=0)
    """
    return solution_of(as_position(position), timeout, threads, None)


def solution_of(
    position: Position, timeout: float | None, threads: int | None, show: _Progress
) -> Solution:
    start, limit, threads = time.monotonic(), limit_for(timeout), thread_limit(threads)
    check_solvable(position, "solve")
    if (result := position.winner()) != "-":
        return Solution(result, None)
    try:
        quick = QUICK if timeout is None else Limit(limit.seconds, QUICK.nodes)
        if found := kernels.solver.solve(position, None, quick):
            return _shared_solution(found[0], found[1])
        return Solution(*long_solve(position, limit.left(start), threads, show))
    except TimeoutError:
        raise TimeoutError(f"not solved in {limit.seconds:g} seconds") from None


def long_solve(
    position: Position, limit: Limit, threads: int | None, show: _Progress = None
) -> tuple[str, int]:
    """Other threads fill this one's table, which cannot change what it finds.

    The search for a quick win has a table of its own, and its move always comes first.
    """

    def lend_a_hand(search: kernels.solver.ProofSearch) -> None:
        mine = kernels.solver.Proof(position, search)
        with suppress(Stopped, TimeoutError, MemoryError):
            while not mine.winner:
                stop.run(mine.find_any_win, _STINT_NODES)

    new_search, stop = partial(kernels.solver.ProofSearch, position, limit), Stop()
    proof = kernels.solver.Proof(position, search := new_search())
    quick = kernels.solver.Proof(position, new_search())
    cores = usable_cores() if backend_info().name == "cython" else 1
    spare = range(1, min(threads or cores, cores))
    helpers = [Thread(target=lend_a_hand, args=[new_search(search)]) for _ in spare]
    try:
        with suppress(RuntimeError):  # The system may refuse a thread.
            for helper in helpers:
                helper.start()
        for nodes in chain(_QUICK_WIN_NODES, repeat(0)):
            quick.find_length(nodes)
            if quick.winner or (proof.winner and not nodes):
                break
            proof.find_any_win(_STINT_NODES)
            if proof.winner == "D":
                break
            if show:
                show(search.progress)
    finally:
        stop.set()
        for helper in filter(Thread.is_alive, helpers):
            helper.join()
    winner = str(quick.winner or proof.winner)
    is_quick = quick.winner or winner == other(position.to_move)  # It loses late.
    return winner, (quick if is_quick else proof).move()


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
    """Every result, easiest first, and then every length, with one table."""
    alike = first_alike(position)
    unlike = sorted({alike[cell] for cell in cells})
    search = kernels.solver.ProofSearch(position, limit)
    proofs = [kernels.solver.Proof(position.play(cell), search) for cell in unlike]
    with suppress(TimeoutError):
        for up_to, proof in product((2, 2 * SHORT), proofs):
            proof.find_length(FIRST_BUDGET, up_to)
        for nodes in limit.budgets():
            if all(proof.winner for proof in proofs):
                break
            for proof in proofs:
                proof.find_result(nodes)
        for nodes in limit.budgets():
            if all(proof.winner == "D" or proof.moves_left for proof in proofs):
                break
            for proof in proofs:
                proof.find_length(nodes)
    settled = {
        cell: Outcome(proof.winner, proof.moves_left and proof.moves_left + 1)
        for cell, proof in zip(unlike, proofs, strict=True)
    }
    return {cell: settled[alike[cell]] for cell in cells}


def _settle_short_games(
    position: Position, cells: list[int], limit: Limit
) -> dict[int, Outcome]:
    lengths = kernels.engine.short_games(position, cells, limit)
    winners = other(position.to_move), position.to_move
    return {cell: Outcome(winners[n % 2], n) for cell, n in lengths.items()}
