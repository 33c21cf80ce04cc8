"""Checks of the numbers that users give as arguments."""

import math
import numbers
import operator
from typing import SupportsIndex, cast


def integer(value: SupportsIndex, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        kind = type(value).__name__
        raise TypeError(f"{name} must be an integer, not {kind}") from None


def not_negative(value: SupportsIndex, name: str) -> int:
    if (number := integer(value, name)) < 0:
        raise ValueError(f"{name} must not be negative")
    return number


def integer_between(value: SupportsIndex, name: str, low: int, high: int) -> int:
    number = integer(value, name)
    if not low <= number <= high:
        given = f", not {number:,}" if number.bit_length() < 100 else ""
        raise ValueError(f"{name} must be from {low:,} to {high:,}{given}")
    return number


def count_between(value: SupportsIndex | float, name: str, low: int, high: int) -> int:
    """An amount of work, which people also write as 1e5."""
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        if not (math.isfinite(value) and value == math.floor(value)):
            raise TypeError(f"{name} must be a whole number, not {value}")
        value = math.floor(value)
    return integer_between(cast(SupportsIndex, value), name, low, high)


def checked_move(marks: str, result: str, cell: SupportsIndex) -> int:
    cell = integer_between(cell, "a cell on this grid", 0, len(marks) - 1)
    if result != "-":
        raise ValueError("the game is over")
    if marks[cell] != "-":
        raise ValueError(f"cell {cell} is already taken by {marks[cell]}")
    return cell


def integer_or_none(value: SupportsIndex | None, name: str) -> int | None:
    return None if value is None else integer(value, name)


def thread_limit(threads: SupportsIndex | None) -> int | None:
    limit = integer_or_none(threads, "threads")
    if limit is not None and limit < 1:
        raise ValueError("threads must be at least 1")
    return limit


def duration(value: float, name: str) -> float:
    """A number of seconds, from 0 to infinity."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not value >= 0:  # Written this way round to catch NaN.
        raise ValueError(f"{name} must be 0 or more")
    try:
        return float(value)
    except OverflowError:  # An integer that no float can hold.
        return math.inf
