"""The rule of the simple strategies, which do not search."""

from typing import TypeVar

Side = TypeVar("Side")

SKILLS = {"random": 0, "easy": 1, "medium": 2}  # How the kernels know each one.


def heeded(skill: int, mover: Side, waiter: Side) -> tuple[Side, ...]:
    """The sides whose threats a skill looks at: none, its own, or then the other's too.

    It picks among the threats of the first that has any, or else among all open cells.
    """
    return (mover, waiter)[:skill]
