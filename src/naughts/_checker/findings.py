"""What a check finds. A report's fields are also the keys of `naughts check --json`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

# Why a check is skipped.
NO_CODE = "there is no code to check"
NOT_LOADED = "this needs code that did not load"


@dataclass(frozen=True)
class Problem:
    kind: str  # A code, which docs/marking.md lists and no release may change.
    message: str
    call: str | None = None
    expected: str | None = None
    got: str | None = None
    printed: str | None = None
    line: int | None = None
    code: str | None = None  # The text of that line.
    hint: str | None = None
    more_lines: tuple[int, ...] | None = None
    game: tuple[str, ...] | None = None  # The board after each move.


class Judgement(NamedTuple):
    problems: list[Problem]
    note: str = ""  # What to say if there are none. With neither, it is skipped.
    share: float = 0  # How much of a function is right if there are some, from 0 to 1.
    doubt: str = ""  # Why a person should look.
    misspelt: Problem | None = None  # That brings a deduction, and costs no points.

    @property
    def is_right(self) -> bool:
        return bool(self.note) and not self.problems


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["passed", "failed", "skipped"]
    note: str | None
    problems: tuple[Problem, ...] = ()
    points: float | None = None
    out_of: float | None = None


@dataclass(frozen=True)
class Report:
    file: str
    passed: bool
    checks: list[Check]
    student: str
    mark: float
    out_of: float
    deductions: dict[str, float]
    by_hand: str | None


def kinds_in(checks: Iterable[Check]) -> list[str]:
    return list(dict.fromkeys(p.kind for check in checks for p in check.problems))
