"""The exact odds of random play."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from naughts._backend import kernels
from naughts.position import Position, as_position, other, possible_lines

__all__ = ["Odds", "exact_odds"]

_MAX_OPEN_CELLS = 25  # The tables have 2 ** open cells entries.


@dataclass(frozen=True)
class Odds:
    """The chance of each result. The three add up to 1."""

    x_wins: Fraction
    o_wins: Fraction
    draws: Fraction


def exact_odds(position: Position | None = None) -> Odds:
    """Return the odds of uniform random play from a position (default: empty 3x3).

    Raises ValueError if the game is unfinished and more than 25 cells are open.

    >>> exact_odds().x_wins
    Fraction(737, 1260)
    """
    position = as_position(position)
    chances = dict.fromkeys("XOD", Fraction(0))
    if (result := position.winner()) != "-":
        chances[result] += 1
        return Odds(*chances.values())

    bits = {cell: 1 << i for i, cell in enumerate(position.open_slots())}
    if len(bits) > _MAX_OPEN_CELLS:
        raise ValueError(
            f"exact odds need at most {_MAX_OPEN_CELLS} open cells, not {len(bits)}; "
            "use simulate for an estimate"
        )
    players = position.to_move, other(position.to_move)
    lines = [
        [sum(bits.get(c, 0) for c in line) for line in possible_lines(position, mark)]
        for mark in players
    ]
    counts = kernels.exact.count_line_free(len(bits), *lines)

    # A position with no line had none earlier either, so the chance that a game
    # outlasts a move is the line-free share of all positions that many moves on.
    playing = Fraction(1)
    for move in range(1, len(bits) + 1):
        positions = comb(len(bits), move) * comb(move, move // 2)
        outlasting = Fraction(counts[move], positions)
        chances[players[(move - 1) % 2]] += playing - outlasting
        playing = outlasting
    return Odds(chances["X"], chances["O"], playing)
