"""Checking wizards, on lists such as the assignment promises."""

import ast
import random
from functools import cache
from itertools import combinations, product

from naughts._checker.calls import wrong
from naughts._checker.findings import Outcome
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


def check_wizards(program: Program) -> Outcome:
    cases, problems = _cases(), []
    for lists, call in zip(cases, program.call("wizards", cases), strict=False):
        common = sorted(set(lists[0]).intersection(*lists))
        if call.answer.error:
            problems.append(program.mishap(call, repr(common)))
        elif not problems and (names := _names(call.answer.value)) != common:
            message = "It gives a wrong answer."
            problems.append(wrong(call, repr(common), message, _hint(names, common)))
    return problems, f"right on {len(cases):,} sets of lists"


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
