"""What a simulation counted, and how far to trust it."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal

__all__ = ["Rate", "Tally"]

_UNSET: Any = None
_Z = 1.959963984540054  # 95% of a normal distribution lies within this many sigma.


def _on_value(operation: Callable[..., Any], order: int = 1) -> Callable[..., Any]:
    """A method that does to a Rate's value what the operation does to a float."""

    def method(*operands: Any) -> Any:
        values = [x.value if isinstance(x, Rate) else x for x in operands]
        return operation(*values[::order])

    return method


@dataclass(frozen=True)
class Rate:
    """A share of the games, from 0 to 1, and its 95% Wilson interval.

    In arithmetic and ordering it acts as its `value`. It equals only another Rate.
    """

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

    __lt__, __le__ = _on_value(operator.lt), _on_value(operator.le)
    __gt__, __ge__ = _on_value(operator.gt), _on_value(operator.ge)
    __add__, __radd__ = _on_value(operator.add), _on_value(operator.add, -1)
    __sub__, __rsub__ = _on_value(operator.sub), _on_value(operator.sub, -1)
    __mul__, __rmul__ = _on_value(operator.mul), _on_value(operator.mul, -1)
    __truediv__ = _on_value(operator.truediv)
    __rtruediv__ = _on_value(operator.truediv, -1)
    __floordiv__ = _on_value(operator.floordiv)
    __rfloordiv__ = _on_value(operator.floordiv, -1)
    __mod__, __rmod__ = _on_value(operator.mod), _on_value(operator.mod, -1)
    __pow__, __rpow__ = _on_value(operator.pow), _on_value(operator.pow, -1)
    __neg__, __pos__ = _on_value(operator.neg), _on_value(operator.pos)
    __abs__, __round__, __int__ = _on_value(abs), _on_value(round), _on_value(int)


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
    """The name of a field of Tally, as dataclasses.asdict asks for it.

    pandas makes its rows with asdict, which would turn each Rate into a dict.
    """

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


@dataclass(frozen=True, repr=False)
class Tally:
    """The results of `simulate`. Tallies add, and their sum has no `seed`.

    `lengths` counts the games by the number of marks on the grid at their end.
    """

    x_wins: int
    o_wins: int
    draws: int
    seed: int | None
    lengths: Counter[int]
    # These are worked out, but may be given, so that Tally(**asdict(tally)) works.
    games: int = field(default=_UNSET, kw_only=True, compare=False)
    x_rate: Rate = field(default=_UNSET, kw_only=True, compare=False)
    o_rate: Rate = field(default=_UNSET, kw_only=True, compare=False)
    draw_rate: Rate = field(default=_UNSET, kw_only=True, compare=False)

    def __post_init__(self) -> None:
        games = self.x_wins + self.o_wins + self.draws
        vars(self).update(
            lengths=_Lengths(self.lengths),
            games=games,
            x_rate=_wilson(self.x_wins, games),
            o_rate=_wilson(self.o_wins, games),
            draw_rate=_wilson(self.draws, games),
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    if not TYPE_CHECKING:  # Or any name would pass for an attribute.

        def __getattribute__(self, name: str) -> Any:
            value = super().__getattribute__(name)
            is_for_a_table = isinstance(name, _Column) and isinstance(value, Rate)
            return value.value if is_for_a_table else value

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


for _field in fields(Tally):
    if _field.type is Rate:
        _field.name = _Column(_field.name)


def _wilson(count: int, games: int) -> Rate:
    if not games:
        return Rate(0.0, 0.0, 1.0)
    centre = count + _Z**2 / 2
    spread = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4)
    low = (centre - spread) / (games + _Z**2) if count else 0.0
    high = (centre + spread) / (games + _Z**2) if count < games else 1.0
    return Rate(count / games, low, high)
