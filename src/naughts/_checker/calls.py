"""A call of a student's function, and the words for one that goes wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from naughts._checker import process
from naughts._checker.findings import Problem
from naughts._checker.process import Answer

_EXCEPTION_HINTS = {
    "IndexError": "An index is past the end of a list, or the list is empty.",
    "NameError": "Is a name misspelt, or `import random` missing?",
}


@dataclass(frozen=True)
class Call:
    function: str
    arguments: Sequence[object]
    answer: Answer

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(repr, self.arguments))})"


def wrong(call: Call, expected: str, message: str, hint: str | None) -> Problem:
    """For a call that returned the wrong value."""
    got, printed = call.answer.value, call.answer.quoted_output
    if got == "None" and printed:
        hint = "It prints its answer. It must return it."
    elif got == "None":
        hint = hint or "Some path through it ends without a return."
    return Problem(message, str(call), expected, got, printed, hint=hint)


def explained(answer: Answer) -> tuple[str, str, str | None]:
    """For a step that did not return: what it did, what came of it, and a hint."""
    endless = "Look for a loop that never ends."
    match answer.error:
        case "stuck":
            return "did not finish", f"nothing in {process.STEP_SECONDS} s", endless
        case "slow":
            return "is too slow", f"too few answers in {process.RUN_SECONDS} s", None
        case "flood":
            return "printed too much", f"over {process.OUTPUT:,} characters", endless
        case "MemoryError":
            megabytes = process.MEMORY // 2**20
            return "used too much memory", f"over {megabytes} MB", endless
        case "input":
            return "called input()", "a wait for someone to type", None
        case "SystemExit":
            return "called exit()", "the end of the program", "Use return instead."
        case "died":
            return "stopped Python", f"exit status {answer.detail}", None
    error = f"{answer.error}: {answer.detail}".removesuffix(": ")
    return "raised an exception", error, _EXCEPTION_HINTS.get(answer.error)
