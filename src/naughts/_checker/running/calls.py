"""A call of a student's function, and the words for one that goes wrong."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from naughts._checker.findings import Problem
from naughts._checker.reading.source import Source
from naughts._checker.running.process import (
    MEMORY,
    OUTPUT,
    RUN_SECONDS,
    STEP_SECONDS,
    Answer,
)

# For each bad end: its code, what it did, and what came. {} is the answer's detail.
_ENDS = {
    "stuck": ("time", "did not finish", f"nothing in {STEP_SECONDS} s of CPU time"),
    "waiting": ("time", "did not finish", "nothing after a long wait"),
    "slow": ("time", "is too slow", f"too few answers in {RUN_SECONDS} s of CPU time"),
    "flood": ("flood", "printed too much", f"over {OUTPUT:,} characters"),
    "MemoryError": ("memory", "used too much memory", f"over {MEMORY // 2**20} MB"),
    "input": ("asks", "called input()", "a wait for someone to type"),
    "SystemExit": ("exit", "called exit()", "the end of the program"),
    "died": ("exit", "stopped Python", "exit status {}"),
    "refused": ("refused", "tried to {}", "a refusal"),
}
_HINTS = {
    **dict.fromkeys(["stuck", "flood", "MemoryError"], "Does a loop never end?"),
    "SystemExit": "Use return instead.",
    "refused": "An answer needs no files, no network and no other programs.",
    "IndexError": "An index is past the end of a list, or the list is empty.",
    "NameError": "Is a name misspelt, or `import random` missing?",
    "RecursionError": "Python allows only about 1,000 calls inside one another.",
}


class Call(NamedTuple):
    function: str
    arguments: Sequence[Any]
    answer: Answer

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(repr, self.arguments))})"


def wrong(
    kind: str, call: Call, expected: str, message: str, hint: str | None
) -> Problem:
    """For a call that returned the wrong value."""
    got, printed = call.answer.value, call.answer.quoted_output
    if got == "None" and printed:
        kind, hint = "prints-answer", "It prints its answer. It must return it."
    elif got == "None":
        hint = hint or "Some path through it ends without a return."
    return Problem(kind, message, str(call), expected, got, printed, hint=hint)


def explained(subject: str, answer: Answer, source: Source) -> Problem:
    """For a step that did not return."""
    kind, what = "exception", "raised an exception"
    got = f"{answer.error}: {answer.detail}".removesuffix(": ")
    if answer.error in _ENDS:
        kind, what, got = (text.format(answer.detail) for text in _ENDS[answer.error])
    lines, hint = [answer.line] if answer.line else [], _HINTS.get(answer.error)
    problem = source.problem(kind, lines, f"{subject} {what}.", hint)
    return replace(problem, got=got, printed=answer.quoted_output)
