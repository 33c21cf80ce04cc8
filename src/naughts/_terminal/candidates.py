"""The engine's best moves, as a table."""

from naughts._terminal.console import say
from naughts._terminal.tables import columns
from naughts._terminal.wording import cell_name, percent, proof
from naughts.opponent import Candidate
from naughts.position import Position

FEW = 5  # Moves to show, unless the user says.
_LINE_SHOWN = 9  # Moves.


def show_candidates(found: list[Candidate], position: Position) -> None:
    heads = "move", "chance", "proof", "expected play"
    say(columns([heads, *(_row(candidate, position) for candidate in found)]))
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
