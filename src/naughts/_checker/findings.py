"""What a check finds. These fields are also the keys of `naughts check --json`."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Problem:
    message: str
    call: str | None = None
    expected: str | None = None
    got: str | None = None
    printed: str | None = None
    line: int | None = None
    code: str | None = None  # The text of that line.
    hint: str | None = None


Outcome = tuple[list[Problem], str]  # What is wrong, and what to say if nothing is.


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["passed", "failed", "skipped"]
    note: str | None
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Report:
    file: str
    passed: bool
    checks: tuple[Check, ...]
