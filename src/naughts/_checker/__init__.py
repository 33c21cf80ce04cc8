"""Holding a student's hw5.py to the assignment."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from threading import Event

from naughts._checker.comments import missing_comments
from naughts._checker.findings import NO_CODE, NOT_LOADED, Check, Problem, Report
from naughts._checker.functions import judge_functions
from naughts._checker.marks import Rubric
from naughts._checker.names import definitions
from naughts._checker.process import Child
from naughts._checker.program import Program
from naughts._checker.rules import broken_rules
from naughts._checker.source import unreadable
from naughts._checker.submissions import Submission
from naughts.simulation import awaited, usable_cores

CHECKS_PER_FILE = 8


def check_all(
    submissions: Sequence[Submission],
    rubric: Rubric,
    allowed: Set[str],
    progress: Callable[[int], None],
) -> list[Report]:
    """Check several at once, and tell `progress` how many checks are done."""

    def checks_of(submission: Submission, child: Child) -> Iterator[Check]:
        for check in _checks(submission, rubric, allowed, child):
            progress(next(done))
            yield check

    def report(submission: Submission) -> Report:
        with Child(cancelled) as child:
            try:
                checks = tuple(checks_of(submission, child))
            except Exception as error:  # One strange file must not stop the class.
                if isinstance(error, OSError) and not child.has_answered:
                    raise  # No code has run, so the machine is at fault.
                message = f"It could not be checked, so mark it by hand: {error!r}"
                source = unreadable(message, kind="unchecked")
                checks = tuple(checks_of(replace(submission, source=source), child))
        passed = all(check.status == "passed" for check in checks)
        marks = rubric.mark(checks), rubric.out_of, rubric.deductions(checks)
        return Report(submission.file, passed, checks, submission.student, *marks)

    cancelled, done = Event(), count(1)
    pool = ThreadPoolExecutor(usable_cores())
    try:
        return list(map(awaited, [pool.submit(report, each) for each in submissions]))
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _checks(
    submission: Submission, rubric: Rubric, allowed: Set[str], child: Child
) -> Iterator[Check]:
    def verdict(name: str, problems: Iterable[Problem], note: str) -> Check:
        if found := tuple(each for each in problems if each.kind not in allowed):
            return Check(name, "failed", None, found)
        return Check(name, "passed", note)

    source = submission.source
    program = Program(source, child)
    note = "Python reads and runs the file"
    if program.has_trials:
        note += ", but for the lines that try its functions out"
    if submission.needs_renaming:
        note += "; it must be handed in as hw5.py"
    yield verdict("loading", [*submission.problems, *program.faults], note)

    why = NOT_LOADED if source.lines else NO_CODE
    for name, outcome in judge_functions(program):
        check = Check(name, "skipped", why)
        if outcome:
            problems = *_misspelt(name, program), *outcome.problems
            check = verdict(name, problems, outcome.note)
        points = rubric.earned(name, outcome)
        yield replace(check, points=points, out_of=rubric.points[name])

    for check in (
        verdict("rules", broken_rules(source), "none is broken"),
        verdict("comments", missing_comments(source), "every function has one"),
    ):
        is_sure = source.is_whole or check.problems
        yield check if is_sure else Check(check.name, "skipped", why)


def _misspelt(name: str, program: Program) -> Iterator[Problem]:
    if (spelt := program.spelling[name]) != name:
        line = definitions(program.source.statements)[spelt].lineno
        message = f"It must be called {name}, not {spelt}."
        yield program.source.problem("function-name", [line], message)
