"""Numbers that come with a 95% interval."""

import math
from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING, Any

Z = 1.959963984540054  # 95% of a normal distribution lies within this many sigma.

if TYPE_CHECKING:
    _Number = float
else:
    _Number = object


@dataclass(frozen=True)
class Rate(_Number):
    """A share of the games, from 0 to 1, and its 95% interval.

    It is the float `value`, except that it equals only another Rate.
    """

    __module__ = "naughts.tally"  # So that a pickle names nothing private.

    value: float
    low: float
    high: float

    def __new__(cls, value: float | None = None, *_: float, **__: float) -> "Rate":
        if value is None:  # Stored pickles give it afterwards: too late for a float.
            return object.__new__(cls)
        return float.__new__(cls if issubclass(cls, float) else _FloatRate, value)

    def __reduce__(self) -> tuple[type["Rate"], tuple[float, ...]]:
        return Rate if type(self) is _FloatRate else type(self), astuple(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rate) and vars(self) == vars(other)

    def __str__(self) -> str:
        # Enough places to show two digits of the interval's width.
        places = max(1, -1 - math.floor(math.log10(max(self.high - self.low, 1e-12))))
        value, low, high = (f"{x:.{places}%}" for x in astuple(self))
        return f"{value} ({low} to {high})"

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)


def _on_values(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *given: method(
        *(float(x.value) if isinstance(x, Rate) else x for x in given)
    )


# One from such a pickle must act as a float all the same.
_BINARY = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow"]
_OTHERS = ["lt", "le", "gt", "ge", "neg", "pos", "abs", "round", "int", "float"]
for _name in *_BINARY, *(f"r{name}" for name in _BINARY), *_OTHERS:
    setattr(Rate, f"__{_name}__", _on_values(getattr(float, f"__{_name}__")))


class _FloatRate(Rate, float):
    """NumPy and pandas take nothing but a real float for a number."""

    __qualname__, __ne__ = "Rate", object.__ne__


class Elo(_FloatRate):
    """A lead in rating, where 400 is ten points for each one of the other player's."""

    __module__ = "naughts.tally"

    def __str__(self) -> str:
        return f"{self.value:+.0f} ({self.low:+.0f} to {self.high:+.0f})"


def lead_for(score: float) -> float:
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def wilson(count: int, games: int) -> Rate:
    if not games:
        return Rate(0.0, 0.0, 1.0)
    centre = count + Z**2 / 2
    spread = Z * math.sqrt(count * (games - count) / games + Z**2 / 4)
    low = (centre - spread) / (games + Z**2) if count else 0.0
    high = (centre + spread) / (games + Z**2) if count < games else 1.0
    return Rate(count / games, low, high)
