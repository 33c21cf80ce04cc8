"""A student's file as something to call."""

import ast
import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import repeat

from naughts._checker.findings import Problem
from naughts._checker.reading.names import global_names, spelling, used_by
from naughts._checker.reading.source import Function, Import, Source
from naughts._checker.running.calls import Call, explained
from naughts._checker.running.process import Answer, Child

_Arguments = Sequence[Sequence[object]]  # Of each call.

_MOST_RELOADS = 10
_DEFINITION = Function | ast.ClassDef | Import
_KEPT = _DEFINITION | ast.Assign | ast.AnnAssign


class NotLoadedError(Exception):
    """A call needs code that was left out, so it cannot be judged."""


class Program:
    """It loads all that it can of the file, and keeps the `faults` of the rest."""

    def __init__(self, source: Source, child: Child) -> None:
        self.source, self._child = source, child
        self.spelling = spelling(source)
        self.stand_ins: frozenset[str] = frozenset()  # Functions that are replaced.
        self.faults = list(source.faults)
        self._statements = _without_trials(source.statements, {*self.spelling.values()})
        self.has_trials = len(self._statements) < len(source.statements)
        for _ in range(_MOST_RELOADS):
            if not self._statements or not (answers := self._run([]))[-1].error:
                return
            self._leave_out(self._statements[len(answers) - 1], answers[-1])
        self._statements = []

    def _leave_out(self, failed: int, answer: Answer) -> None:
        statements = self.source.statements
        # A line that needs one that was left out has no fault of its own.
        if not self._lacks_what_failed(answer):
            answer = answer._replace(line=statements[failed].lineno)
            self.faults.append(explained("This line", answer, self.source))
        # What follows is often more of the same, so keep only its definitions.
        later = [index for index in self._statements if index > failed]
        del self._statements[self._statements.index(failed) :]
        self._statements += [i for i in later if isinstance(statements[i], _KEPT)]

    def but(self, **changes: object) -> "Program":
        """A copy with other `stand_ins`, or a `source` that has the same statements."""
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    def call(self, function: str, calls: _Arguments, **how: object) -> list[Call]:
        """Load the file afresh and make the calls, up to one that ends the process.

        They may have a `seed`, and the child may `watch` them.
        """
        answers = self._run(calls, function=function, **how)
        name = self.spelling[function]
        # Thousands of calls may fail alike, and each look reads the whole file.
        errors = {(each.error, each.detail): each for each in answers if each.error}
        if any(self._lacks_what_failed(each, name) for each in errors.values()):
            raise NotLoadedError
        # Code that loaded once may yet fail this time.
        answers = answers[len(self._statements) :] or answers[-1:]
        return list(map(Call._make, zip(repeat(name), calls, answers)))

    def _run(self, calls: _Arguments, **more: object) -> list[Answer]:
        request = {
            "text": self.source.text,
            "statements": self._statements,
            "spelling": self.spelling,
            "stand_ins": sorted(self.stand_ins),
            "calls": calls,
        }
        return self._child.run(request | more, len(self._statements) + len(calls))

    def _lacks_what_failed(self, answer: Answer, function: str = "") -> bool:
        found = re.match(r"name '(\w+)", answer.detail)
        lacking = {"NameError": found and found[1], "missing": function}
        name = lacking.get(answer.error)
        return bool(self.faults and name and self.source.may_define(name))

    def mishap(self, call: Call, expected: str) -> Problem:
        """For a call that did not return."""
        if call.answer.error == "missing":
            message = f"The file has no function called {call.function}."
            hint = "Check the spelling, and that its def is not indented."
            return Problem("no-function", message, hint=hint)
        problem = explained("It", call.answer, self.source)
        return replace(problem, call=str(call), expected=expected)


def _without_trials(statements: list[ast.stmt], functions: set[str]) -> list[int]:
    """Once a file starts to try its functions out, run only what they need.

    A play_games(100000) is no fault of loading, and nor is a slip in what it calls.
    """
    needed = set(used_by(functions, statements))
    defs = [statement for statement in statements if isinstance(statement, Function)]
    callers = set(functions)
    for definition in defs * 2:  # Such as a main(), above or below what it calls.
        if _mentions(definition, callers):
            callers.add(definition.name)

    kept, is_trying = [], False
    for index, statement in enumerate(statements):
        is_vital = isinstance(statement, _DEFINITION) or statement in needed
        is_trying = is_trying or (not is_vital and _mentions(statement, callers))
        if is_vital or not is_trying:
            kept.append(index)
    return kept


def _mentions(statement: ast.stmt, names: set[str]) -> bool:
    return any(name.id in names for name in global_names(statement))
