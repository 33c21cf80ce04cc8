"""What a simulation counted, and how far to trust it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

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

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)


class _Lengths(Counter[int]):
    """dataclasses.asdict rebuilds a dict from pairs, which a Counter would count."""

    def __init__(
        self, pairs: Mapping[int, int] | Iterable[tuple[int, int]] = ()
    ) -> None:
        super().__init__(dict(pairs))

    def __repr__(self) -> str:
        return repr(Counter(self))

    def __reduce__(self) -> tuple[type[Counter[int]], tuple[dict[int, int]]]:
        return Counter, (dict(self),)  # A stored pickle names nothing private.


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

    def __post_init__(self) -> None:
        object.__setattr__(self, "lengths", _Lengths(self.lengths))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lengths=_Lengths(state["lengths"]))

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
