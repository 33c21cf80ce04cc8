"""Each move's chance of winning, if both sides play at random after it."""

import itertools
import math
import time
from collections import Counter
from typing import NamedTuple

from naughts.odds import exact_odds
from naughts.position import Position, first_alike
from naughts.simulation import simulate

_MOST_EXACT = 16  # Open cells. More would keep pure Python waiting.
_FEWEST_GAMES, _MOST_GAMES = 16, 100_000  # For each cell.
_SECONDS = 1.5


class Chances(NamedTuple):
    by_cell: dict[int, float]  # Without any cell that time did not reach.
    games: int | None  # The fewest behind any of them, or None if they are exact.

    @property
    def margin(self) -> float:
        """The most by which an estimate is out, about 19 times in 20."""
        return 1 / math.sqrt(self.games) if self.games else 0


def winning_chances(position: Position) -> Chances:
    alike = first_alike(position)
    cells = sorted(set(alike.values()))
    find = _exact if len(alike) <= _MOST_EXACT else _estimated
    found, games = find(position, cells)
    return Chances({c: found[alike[c]] for c in alike if alike[c] in found}, games)


def _exact(position: Position, cells: list[int]) -> Chances:
    odds = {cell: exact_odds(position.play(cell)) for cell in cells}
    is_x = position.to_move == "X"
    return Chances(
        {c: float(o.x_wins if is_x else o.o_wins) for c, o in odds.items()}, None
    )


def _estimated(position: Position, cells: list[int]) -> Chances:
    """Go round the cells with ever more games, until there are enough or time is up."""
    deadline = time.monotonic() + _SECONDS
    wins: Counter[int] = Counter()
    played: Counter[int] = Counter()
    for cell in itertools.cycle(cells):
        if played[cell] == _MOST_GAMES or (played and time.monotonic() > deadline):
            break
        games = min(max(3 * played[cell], _FEWEST_GAMES), _MOST_GAMES - played[cell])
        tally = simulate(games, position.play(cell), seed=played[cell], threads=1)
        wins[cell] += tally.x_wins if position.to_move == "X" else tally.o_wins
        played[cell] += games
    return Chances({c: wins[c] / played[c] for c in played}, min(played.values()))
