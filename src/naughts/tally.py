"""What a simulation counted, and how far to trust it."""

import math
from collections import Counter
from dataclasses import dataclass

__all__ = ["Rate", "Tally"]

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many sigma.


@dataclass(frozen=True)
class Rate:
    """A share of the games, from 0 to 1, and its 95% Wilson interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        # Enough places to show two digits of the interval's width.
        places = max(1, -1 - math.floor(math.log10(max(self.high - self.low, 1e-12))))
        value, low, high = (
            f"{x:.{places}%}" for x in (self.value, self.low, self.high)
        )
        return f"{value} ({low} to {high})"


@dataclass(frozen=True, repr=False)
class Tally:
    """The results of `simulate`.

    `lengths` counts the games by the number of marks on the grid at their end.
    """

    x_wins: int
    o_wins: int
    draws: int
    seed: int
    lengths: Counter[int]

    @property
    def games(self) -> int:
        return self.x_wins + self.o_wins + self.draws

    @property
    def x_rate(self) -> Rate:
        return _wilson(self.x_wins, self.games)

    @property
    def o_rate(self) -> Rate:
        return _wilson(self.o_wins, self.games)

    @property
    def draw_rate(self) -> Rate:
        return _wilson(self.draws, self.games)

    def __repr__(self) -> str:
        return (
            f"<Tally of {self.games:,} games, seed {self.seed}\n"
            f"  X wins {self.x_wins:,}: {self.x_rate}\n"
            f"  O wins {self.o_wins:,}: {self.o_rate}\n"
            f"  draws {self.draws:,}: {self.draw_rate}>"
        )


def _wilson(count: int, games: int) -> Rate:
    if not games:
        return Rate(0.0, 0.0, 1.0)
    centre = count + _Z**2 / 2
    spread = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4)
    low = (centre - spread) / (games + _Z**2) if count else 0.0
    high = (centre + spread) / (games + _Z**2) if count < games else 1.0
    return Rate(count / games, low, high)
