"""A call of a student's function, and the words for one that goes wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from naughts._checker import process
from naughts._checker.findings import Problem
from naughts._checker.process import Answer

_EXCEPTION_HINTS = {
    "IndexError": "An index is past the end of a list, or the list is empty.",
    "NameError": "Is a name misspelt, or `import random` missing?",
}


class Call(NamedTuple):
    function: str
    arguments: Sequence[object]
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


def explained(answer: Answer) -> tuple[str, str, str, str | None]:
    """For a step that did not return: its kind, what it did, what came, and a hint."""
    endless = "Look for a loop that never ends."
    match answer.error:
        case "stuck":
            got = f"nothing in {process.STEP_SECONDS} s of CPU time"
            return "time", "did not finish", got, endless
        case "waiting":
            return "time", "did not finish", "nothing after a long wait", None
        case "slow":
            got = f"too few answers in {process.RUN_SECONDS} s of CPU time"
            return "time", "is too slow", got, None
        case "flood":
            got = f"over {process.OUTPUT:,} characters"
            return "flood", "printed too much", got, endless
        case "MemoryError":
            got = f"over {process.MEMORY // 2**20} MB"
            return "memory", "used too much memory", got, endless
        case "input":
            return "asks", "called input()", "a wait for someone to type", None
        case "SystemExit":
            hint = "Use return instead."
            return "exit", "called exit()", "the end of the program", hint
        case "refused":
            hint = "An answer needs no files, no network and no other programs."
            return "refused", f"tried to {answer.detail}", "a refusal", hint
        case "died":
            return "exit", "stopped Python", f"exit status {answer.detail}", None
    got = f"{answer.error}: {answer.detail}".removesuffix(": ")
    return "exception", "raised an exception", got, _EXCEPTION_HINTS.get(answer.error)
