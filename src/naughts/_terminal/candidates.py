"""The engine's best moves, as a table."""

from collections.abc import Sequence
from typing import TypeVar

from naughts._backend import kernels
from naughts._shared.limit import UNLIMITED
from naughts._terminal.console import say
from naughts._terminal.tables import table
from naughts._terminal.wording import cell_name, percent, proof
from naughts.opponent import Advice, Candidate
from naughts.position import Position

FEW = 5  # Moves to show, unless the user says.
_LINE_SHOWN = 9  # Moves.

Move = TypeVar("Move", Advice, Candidate)


def worth_listing(moves: Sequence[Move], position: Position) -> list[Move]:
    """The best, and any others that allow no short win, which haste may have missed."""
    others = [move.move for move in moves[1:]]
    lengths = kernels.engine.short_games(position, others, UNLIMITED)
    return [move for move in moves if lengths.get(move.move, 1) % 2]


def show_candidates(found: list[Candidate], position: Position) -> None:
    heads = "move", "chance", "proof", "expected play"
    say(table([heads, *(_row(candidate, position) for candidate in found)]))
    say(f"\nA chance is {position.to_move}'s expected score, where a draw is a half.")
    if any(candidate.moves_left for candidate in found):
        say("A proof counts that move and both sides'.")


def _row(candidate: Candidate, position: Position) -> tuple[str, ...]:
    line = [cell_name(cell, position) for cell in candidate.line]
    shown = " ".join(line[:_LINE_SHOWN]) + " ..." * (len(line) > _LINE_SHOWN)
    return (
        line[0],
        percent(candidate.chance),
        proof(candidate, position) or "none",
        shown,
    )
