"""The rule of the strategies that do not search, for kernels and library alike."""

from typing import TypeVar

Side = TypeVar("Side")

SIMPLE = ("random", "easy", "medium")  # A kernel knows each by its index here.
PERFECT = len(SIMPLE)  # It heeds threats as medium does, and otherwise asks the solver.


def heeded(level: int, mover: Side, waiter: Side) -> tuple[Side, ...]:
    """The sides whose threats a level looks at: none, its own, or then the other's too.

    It picks among the threats of the first that has any, or else among all open cells.
    """
    return (mover, waiter)[:level]
