"""What each function is worth, and what is taken off."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from naughts._checker.findings import Check, Judgement, kinds_in
from naughts._checker.reading.mending import CAUSES
from naughts._checker.reading.rules import RULES
from naughts._quoting import quoted, shown

_MOST_IF_WRONG = 0.8  # Of a function's points.
_MOST_POINTS = 1000


class Deduction(NamedTuple):
    percent: float
    cause: str
    kinds: set[str]  # Of the problems that bring it on.


POINTS = {
    "wizards": 10,
    "open_slots": 5,
    "winner": 10,
    "tic_tac_toe": 10,
    "play_games": 5,
}
DEDUCTIONS = {
    "name": Deduction(20, "a wrong name", {"file-name", "function-name"}),
    "constraint": Deduction(40, "a broken rule", {*RULES}),
    "syntax": Deduction(30, "a syntax error", {*CAUSES}),
    "comments": Deduction(0, "the comments", {"comments", "template"}),
}


class Rubric(NamedTuple):
    points: dict[str, float]
    percent_off: dict[str, float]

    @property
    def out_of(self) -> float:
        return _rounded(sum(self.points.values()))

    def marked(self, check: Check, judgement: Judgement) -> Check:
        points = out_of = self.points.get(check.name)
        if out_of is not None and not judgement.is_right:
            points = _rounded(out_of * judgement.share * _MOST_IF_WRONG, 1)
        return replace(check, points=points, out_of=out_of)

    def deductions(self, checks: Sequence[Check]) -> dict[str, float]:
        """Each is less the points that the same fault has cost already."""
        kinds = set(kinds_in(checks))
        unloaded = "syntax" if kinds & DEDUCTIONS["syntax"].kinds else "constraint"
        due = {name: self.out_of * p / 100 for name, p in self.percent_off.items()}
        for check in checks:
            lost = (check.out_of or 0) - (check.points or 0)
            if check.status == "skipped":
                due[unloaded] -= lost
            elif kinds_in([check]) == ["asks"]:
                due["constraint"] -= lost
        taken = (name for name in due if kinds & DEDUCTIONS[name].kinds)
        return {name: _rounded(due[name]) for name in taken if _rounded(due[name]) > 0}

    def mark(self, checks: Sequence[Check]) -> float:
        earned = sum(check.points or 0 for check in checks)
        return max(0, _rounded(earned - sum(self.deductions(checks).values())))


def read_rubric(data: bytes = b"{}") -> Rubric:
    """The usual figures, but for those given. Raises a ValueError with the cause."""
    percents = {name: deduction.percent for name, deduction in DEDUCTIONS.items()}
    rubric = {"points": dict[str, float](POINTS), "percent_off": percents}
    try:
        given = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not JSON: {error}") from None
    for part, figures in _among(given, rubric, "it").items():
        most = _MOST_POINTS if part == "points" else 100
        for name, figure in _among(figures, rubric[part], part).items():
            if type(figure) not in (int, float) or not 0 <= figure <= most:
                wanted = f"a number from 0 to {most}"
                raise ValueError(f"gives {shown(figure)} for {name}, not {wanted}")
            if part == "percent_off" and 0 < figure < 1:
                raise ValueError(f"gives {figure} for {name}: write 20 for 20%")
            rubric[part][name] = _rounded(figure)
    return Rubric(**rubric)


def _among(given: object, known: Mapping[str, object], name: str) -> dict[str, Any]:
    keys = ", ".join(known)
    if not isinstance(given, dict):
        raise ValueError(f"is wrong: {name} must be an object, with any of {keys}")
    if unknown := [key for key in given if key not in known]:
        raise ValueError(f"has the key {quoted(unknown[0])}, not one of {keys}")
    return given


def _rounded(points: float, places: int = 2) -> float:
    """A whole number is an int, so that 40 is not written 40.0."""
    points = round(points, places)
    return int(points) if points == int(points) else points
