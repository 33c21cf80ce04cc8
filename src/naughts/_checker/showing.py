"""Reports, as text for people. All that came from a file has its codes spelt out."""

from collections.abc import Sequence

from naughts._checker.findings import Check, Problem, Report
from naughts._checks import printable
from naughts._terminal.console import WARNING, say
from naughts._terminal.tables import columns

_LOOKS = {
    "passed": ("pass", "green"),
    "failed": ("FAIL", "bold red"),
    "skipped": ("skip", WARNING),
}
_MOST_PROBLEMS = 10  # For one check.
_LONGEST, _MOST_PRINTED = 800, 180  # Characters.


def show(reports: Sequence[Report]) -> None:
    """One file in full. Of several, what fails, and then a table."""
    if len(reports) == 1:
        _show_checks(reports[0].file, reports[0].checks)
        say(f"{_score(reports[0])} checks passed.", "bold")
        return
    for report in reports:
        if not report.passed:
            _show_checks(
                report.file, [c for c in report.checks if c.status != "passed"]
            )
    say(columns([("file", "passed", "failed"), *map(_summary, reports)]))
    say()
    passed = sum(report.passed for report in reports)
    say(f"{passed} of {len(reports)} files passed.", "bold")


def _score(report: Report) -> str:
    passed = sum(check.status == "passed" for check in report.checks)
    return f"{passed} of {len(report.checks)}"


def _summary(report: Report) -> tuple[str, str, str]:
    failed = (check.name for check in report.checks if check.status == "failed")
    return printable(report.file), _score(report), ", ".join(failed)


def _show_checks(file: str, checks: Sequence[Check]) -> None:
    say(printable(file), "bold", wrap=False)
    for check in checks:
        word, style = _LOOKS[check.status]
        say(f"{word}  {check.name:11}  {check.note or ''}".rstrip(), style)
        for problem in check.problems[:_MOST_PROBLEMS]:
            _show_problem(problem)
        if (more := len(check.problems) - _MOST_PROBLEMS) > 0:
            say(f"      And {more:,} more, which --json lists.")
    say()


def _show_problem(problem: Problem) -> None:
    details = {
        "call": problem.call,
        "expected": problem.expected,
        "got": problem.got,
        "printed": problem.printed and _cut(problem.printed, _MOST_PRINTED),
        f"line {problem.line}": problem.code,
        "hint": problem.hint,
    }
    say(columns([(" " * 4, _plain(problem.message))]))
    rows = [(" " * 6, f"{k:8}", _plain(v)) for k, v in details.items() if v is not None]
    if rows:
        say(columns(rows))


def _plain(text: str) -> str:
    return printable(_cut(text, _LONGEST))


def _cut(text: str, length: int) -> str:
    return text[:length] + "..." * (len(text) > length)
