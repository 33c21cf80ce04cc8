"""Checking wizards, on lists such as the assignment promises."""

import ast
import random
from functools import cache, lru_cache
from itertools import combinations, product, zip_longest

from naughts._checker.calls import wrong
from naughts._checker.findings import Outcome, Problem, share_right
from naughts._checker.program import Program

# Python's order and a dictionary's agree on these.
_FEW = "Al", "Alan", "Bo", "Cy"
_MANY = """Abe Ada Ann Anna Bea Ben Cal Dan Dee Eve Fay Gus Hal Ian Ivy Jo Joe Kim Lee
    Max Meg Ned Oli Pam Ray Sam Sue Tom Una Val Wes Zoe""".split()  # noqa: SIM905


@cache
def _cases() -> list[tuple[list[str], ...]]:
    """Every three lists of a few names, the shortest first, and then longer ones."""
    short = [list(names) for n in range(5) for names in combinations(_FEW, n)]
    pick = random.Random(0)
    long = [
        tuple(sorted(pick.sample(_MANY, pick.randint(1, len(_MANY)))) for _ in range(3))
        for _ in range(100)
    ]
    return sorted([*product(short, repeat=3), *long], key=lambda c: sum(map(len, c)))


@cache
def _common() -> list[list[str]]:
    return [sorted(set(lists[0]).intersection(*lists)) for lists in _cases()]


def check_wizards(program: Program) -> Outcome:
    calls = program.call("wizards", _cases())
    problems: dict[bool, Problem] = {}  # The first wrong answer, and the first mishap.
    cases = []
    for common, call in zip_longest(_common(), calls):
        names = _names(call.answer.value) if call else None
        cases.append((bool(common), names == common))
        if call is None or names == common or bool(call.answer.error) in problems:
            continue
        if call.answer.error:
            problems[True] = program.mishap(call, repr(common))
        else:
            message, hint = "It gives a wrong answer.", _hint(names, common)
            problems[False] = wrong("wizards", call, repr(common), message, hint)
    note = f"right on {len(cases):,} sets of lists"
    return Outcome([*problems.values()], note, share_right(cases))


@lru_cache(maxsize=1024)
def _names(value: str) -> list[str] | None:
    """Sorted, as the assignment asks for no order. None if it is no list of names."""
    try:
        names = ast.literal_eval(value)
    except (SyntaxError, ValueError, TypeError):
        return None
    is_list = isinstance(names, list) and all(isinstance(n, str) for n in names)
    return sorted(names) if is_list else None


def _hint(names: list[str] | None, common: list[str]) -> str:
    if names is None:
        return "It must return a list of names, which may be empty."
    if set(names) - set(common):
        return "It keeps a name that is not in all three lists."
    if set(common) - set(names):
        return "It loses a name. Does a loop end early, or an index skip past one?"
    return "It lists a name more than once."
