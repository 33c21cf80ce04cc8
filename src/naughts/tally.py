"""What a simulation or a comparison counted, and how far to trust it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, fields
from typing import TYPE_CHECKING, Any, Literal

from naughts._rates import Elo, Rate, Z, lead_for, wilson

__all__ = ["Comparison", "Rate", "Tally"]

POINTS = 1, 0.5, 0  # For a win, a draw and a loss.
Pairs = Counter[tuple[float, float]]  # By a player's points in each of two games.

_UNSET: Any = None
# A few equal pairs do not show that pairs never differ, so an estimate adds these.
_UNSEEN = Pairs([(0, 0), (1, 1)])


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


class _Column(str):
    """The name of a Rate's field, as dataclasses.asdict asks for it.

    pandas makes its rows with asdict, which would turn each Rate into a dict.
    """

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class _Row:
    if not TYPE_CHECKING:  # Or any name would pass for an attribute.

        def __getattribute__(self, name: str) -> Any:
            value = super().__getattribute__(name)
            is_for_a_table = isinstance(name, _Column) and isinstance(value, Rate)
            return value.value if is_for_a_table else value


@dataclass(frozen=True, repr=False)
class Tally(_Row):
    """The results of `simulate`. Tallies add, and their sum has no `seed`.

    `lengths` counts the games by the number of marks on the grid at their end.
    """

    x_wins: int
    o_wins: int
    draws: int
    seed: int | None
    lengths: Counter[int]
    # These are worked out, but may be given, so that Tally(**asdict(tally)) works.
    _: KW_ONLY
    games: int = _UNSET
    x_rate: Rate = _UNSET
    o_rate: Rate = _UNSET
    draw_rate: Rate = _UNSET
    x_low: float = _UNSET
    x_high: float = _UNSET
    o_low: float = _UNSET
    o_high: float = _UNSET
    draw_low: float = _UNSET
    draw_high: float = _UNSET

    def __post_init__(self) -> None:
        counts = {"x": self.x_wins, "o": self.o_wins, "draw": self.draws}
        own = vars(self)  # It is frozen.
        own.update(lengths=_Lengths(self.lengths), games=sum(counts.values()))
        for name, count in counts.items():
            own[f"{name}_rate"] = rate = wilson(count, self.games)
            own[f"{name}_low"], own[f"{name}_high"] = rate.low, rate.high

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def __add__(self, other: "Tally | Literal[0]") -> "Tally":
        if not isinstance(other, Tally):  # `sum` starts from 0.
            return self if isinstance(other, int) and not other else NotImplemented
        return Tally(
            self.x_wins + other.x_wins,
            self.o_wins + other.o_wins,
            self.draws + other.draws,
            None,
            Counter(dict(sorted((self.lengths + other.lengths).items()))),
        )

    __radd__ = __add__

    def __repr__(self) -> str:
        seed = "" if self.seed is None else f", seed {self.seed}"
        return (
            f"<Tally of {self.games:,} games{seed}\n"
            f"  X wins {self.x_wins:,}: {self.x_rate}\n"
            f"  O wins {self.o_wins:,}: {self.o_rate}\n"
            f"  draws {self.draws:,}: {self.draw_rate}>"
        )


@dataclass(frozen=True)
class Comparison(_Row):
    """The results of `compare`, for its first player."""

    wins: int
    draws: int
    losses: int
    seed: int
    score: Rate
    elo: Elo

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def __str__(self) -> str:
        counts = f"{self.wins:,} won, {self.draws:,} drawn, {self.losses:,} lost"
        return f"{counts}: score {self.score}, Elo {self.elo}"


for _field in *fields(Tally), *fields(Comparison):
    if _field.type in (Rate, Elo):
        _field.name = _Column(_field.name)


def comparison_of(pairs: Pairs, seed: int) -> Comparison:
    counts = (sum(n * pair.count(p) for pair, n in pairs.items()) for p in POINTS)
    (wins, draws, losses), (mean, error) = counts, estimate(pairs)
    value = (wins + draws / 2) / (2 * pairs.total()) if pairs.total() else mean
    score = value, max(mean - Z * error, 0.0), min(mean + Z * error, 1.0)
    elo = Elo(*map(lead_for, score))
    return Comparison(wins, draws, losses, seed, Rate(*score), elo)


def estimate(pairs: Pairs) -> tuple[float, float]:
    """Of the true score, with its standard error. A pair's games share their luck."""
    pairs = pairs + _UNSEEN
    mean = sum(n * sum(pair) / 2 for pair, n in pairs.items()) / pairs.total()
    squares = sum(n * (sum(pair) / 2 - mean) ** 2 for pair, n in pairs.items())
    return mean, math.sqrt(squares) / pairs.total()
