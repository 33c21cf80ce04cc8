"""A student's file as something to call."""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from threading import Event

from naughts._checker import process
from naughts._checker.calls import Call, explained
from naughts._checker.findings import Problem
from naughts._checker.process import Answer
from naughts._checker.source import Function, Source, is_import

_MOST_RELOADS = 10
_KEPT = Function | ast.Assign | ast.AnnAssign | ast.ClassDef


class NotLoadedError(Exception):
    """A call needs code that was left out, so it cannot be judged."""


class Program:
    """It loads all that it can of the file, and keeps the `faults` of the rest."""

    def __init__(self, source: Source, cancelled: Event) -> None:
        self._source, self._cancelled = source, cancelled
        self._statements = list(range(len(source.statements)))
        self.faults = [source.fault] if source.fault else []
        while self._statements and (answers := self._run())[-1].error:
            self._leave_out(self._statements[len(answers) - 1], answers[-1])

    def _leave_out(self, failed: int, answer: Answer) -> None:
        statements = self._source.statements
        answer = replace(answer, line=statements[failed].lineno)
        self.faults.append(self._mishap("This line", answer))
        # What follows is often more of the same, so keep only its definitions.
        self._statements = [
            index
            for index in self._statements
            if index < failed or (index > failed and _defines(statements[index]))
        ]
        if len(self.faults) == _MOST_RELOADS:
            self._statements = []

    def call(
        self,
        function: str,
        calls: Sequence[Sequence[object]],
        seed: int = 0,
        stand_in: str = "",
    ) -> list[Call]:
        """Make the calls in a new process, up to the first that does not return.

        With a stand-in, tic_tac_toe returns those letters in turn.
        """
        answers = self._run(function, calls, seed, stand_in)
        lacking = _name_lacking(function, answers[-1])
        if self.faults and lacking and self._source.may_define(lacking):
            raise NotLoadedError
        # Code that loaded once may yet fail this time.
        answers = answers[len(self._statements) :] or answers[-1:]
        return [Call(function, *pair) for pair in zip(calls, answers, strict=False)]

    def _run(
        self,
        function: str = "",
        calls: Sequence[Sequence[object]] = (),
        seed: int = 0,
        stand_in: str = "",
    ) -> list[Answer]:
        request = {
            "text": self._source.text,
            "statements": self._statements,
            "function": function,
            "calls": calls,
            "seed": seed,
            "stand_in": stand_in,
        }
        return process.run(request, len(self._statements) + len(calls), self._cancelled)

    def mishap(self, call: Call, expected: str) -> Problem:
        """For a call that did not return."""
        if call.answer.error == "missing":
            return Problem(
                f"The file has no function called {call.function}.",
                hint="Check the spelling, and that its def is not indented.",
            )
        problem = self._mishap("It", call.answer)
        return replace(problem, call=str(call), expected=expected)

    def _mishap(self, subject: str, answer: Answer) -> Problem:
        what, got, hint = explained(answer)
        return Problem(
            f"{subject} {what}.",
            got=got,
            printed=answer.quoted_output,
            line=answer.line,
            code=self._source.code(answer.line) if answer.line else None,
            hint=hint,
        )


def _name_lacking(function: str, answer: Answer) -> str | None:
    name = re.match(r"name '(\w+)", answer.detail)
    if answer.error == "NameError" and name:
        return name[1]
    return function if answer.error == "missing" else None


def _defines(statement: ast.stmt) -> bool:
    return isinstance(statement, _KEPT) or is_import(statement)
