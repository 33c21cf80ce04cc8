"""Checking wizards, open_slots and winner, on thousands of cases with known answers."""

import ast
import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from statistics import fmean
from typing import Any, NamedTuple

from naughts._backend import open_slots, winner
from naughts._checker.findings import Judgement, Problem
from naughts._checker.judging.mistakes import diagnose, kind_of
from naughts._checker.running.calls import wrong
from naughts._checker.running.program import Program
from naughts.position import Position

# Python's order and a dictionary's agree on these.
_FEW = "Al", "Alan", "Bo", "Cy"
_MANY = """Abe Ada Ann Anna Bea Ben Cal Dan Dee Eve Fay Gus Hal Ian Ivy Jo Joe Kim Lee
    Max Meg Ned Oli Pam Ray Sam Sue Tom Una Val Wes Zoe""".split()  # noqa: SIM905
_REMEMBERS = (
    "It gives another answer if this call is the first. Does a global, or a default "
    "such as out=[], keep what earlier calls put in it?"
)


class _Case(NamedTuple):
    arguments: Sequence[object]
    expected: str
    group: Hashable


def check_cases(name: str, program: Program) -> Judgement:
    cases, noun = _cases(name), "sets of lists" if name == "wizards" else "boards"
    made = program.call(name, [case.arguments for case in cases.values()])
    calls = dict(zip(cases, made, strict=False))
    values = {key: c.answer.value for key, c in calls.items() if not c.answer.error}
    if name == "wizards":
        values = {key: _in_order(value) for key, value in values.items()}

    problems = []
    misjudged = [key for key in values if values[key] != cases[key].expected]
    hints = diagnose(name, values, misjudged) if misjudged else {}
    for hint, count in Counter(hints.values()).items():
        first = next(key for key in misjudged if hints[key] == hint)
        call, expected = calls[first], cases[first].expected
        (alone,) = program.call(name, [call.arguments])
        hint = hint if alone.answer.value == call.answer.value else _REMEMBERS
        kind = kind_of(hint) or name.replace("_", "-")
        message = f"It is wrong on {count:,} of {len(values):,} {noun}."
        problems.append(wrong(kind, call, expected, message, hint))
    if failed := next((key for key in calls if key not in values), None):
        problems.append(program.mishap(calls[failed], cases[failed].expected))
    if spoilt := next((call for call in made if call.answer.left), None):
        message = f"It changes the board that it is given, to {spoilt.answer.left}."
        hint = "Its caller still needs that board. Make a new list, or work on a copy."
        problems.append(Problem("changes-board", message, str(spoilt), hint=hint))

    # Each group counts alike, and to be right on just one earns nothing. Otherwise a
    # winner that always said '-' would be right on four boards in five.
    groups = defaultdict(list)
    for key, case in cases.items():
        groups[case.group].append(values.get(key) == case.expected)
    share = max(0, sum(map(fmean, groups.values())) - 1) / (len(groups) - 1)
    return Judgement(problems, f"right on all {len(cases):,} {noun}", share)


@cache
def _cases(name: str) -> dict[Any, _Case]:
    """By their boards or lists, the simplest first."""
    if name == "open_slots":
        return {b: _Case([[*b]], repr(open_slots(b)), b.count("-")) for b in boards()}
    if name == "winner":
        return {b: _Case([[*b]], repr(winner(b)), winner(b)) for b in boards()}
    common = {lists: sorted(set(lists[0]).intersection(*lists)) for lists in _lists()}
    return {k: _Case([*map(list, k)], repr(v), bool(v)) for k, v in common.items()}


@cache
def boards() -> list[str]:
    """All that play can reach."""
    reached, layer = [], {Position.empty()}
    while layer:
        reached += sorted((position.marks for position in layer), reverse=True)
        unfinished = (position for position in layer if position.winner() == "-")
        layer = {p.play(cell) for p in unfinished for cell in p.open_slots()}
    return reached


def _lists() -> list[tuple[tuple[str, ...], ...]]:
    """Every three lists of a few names, and then longer ones."""
    short = [names for n in range(5) for names in combinations(_FEW, n)]
    pick = random.Random(0)
    sizes = (pick.randint(1, len(_MANY)) for _ in range(3 * 100))
    long = (tuple(sorted(pick.sample(_MANY, size))) for size in sizes)
    threes = *product(short, repeat=3), *zip(long, long, long, strict=True)
    return sorted(threes, key=lambda lists: sum(map(len, lists)))


@lru_cache(maxsize=1024)
def _in_order(value: str) -> str:
    """The assignment asks for no order. It is blank if that is no list of names."""
    try:
        names = ast.literal_eval(value)
    except (SyntaxError, ValueError, TypeError):
        return ""
    is_list = isinstance(names, list) and all(isinstance(n, str) for n in names)
    return repr(sorted(names)) if is_list else ""
