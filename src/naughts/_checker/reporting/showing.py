"""Reports, as text for people. All that came from a file has its codes spelt out."""

from collections import Counter
from collections.abc import Sequence

from naughts._checker.findings import NO_CODE, Check, Problem, Report, kinds_in
from naughts._checker.reporting.marks import DEDUCTIONS
from naughts._quoting import printable
from naughts._terminal.console import WARNING, say
from naughts._terminal.tables import table

_LOOKS = {
    "passed": ("pass", "green"),
    "failed": ("FAIL", "bold red"),
    "skipped": ("skip", WARNING),
}
_MOST_KINDS = 10  # Of problem, in a class's summary.
_LONGEST, _MOST_PRINTED = 800, 180  # Characters.


def show_report(report: Report) -> None:
    _show_checks(report.file, report.checks)
    for name, points in report.deductions.items():
        say(f"Less {points:g} for {DEDUCTIONS[name].cause}.")
    say(f"Mark: {report.mark:g} of {report.out_of:g}.", "bold")
    if report.by_hand:
        say(f"To look at by hand: {_plain(report.by_hand)}", WARNING)
    say(f"{_score(report)} checks passed.", "bold")


def show_class(reports: Sequence[Report], label: str, rules: Sequence[str]) -> None:
    """What fails, and then a table. A row's `label` is its student or its file."""
    rows = [(label, "mark", "passed", "problems")]
    for report in reports:
        if failed := [check for check in report.checks if check.status != "passed"]:
            _show_checks(report.file, failed)
        name, kinds = printable(getattr(report, label)), ", ".join(kinds_in(failed))
        rows.append((name, f"{report.mark:4g}", _score(report), kinds))
    say(table(rows))
    say()
    counts = Counter(kind for report in reports for kind in kinds_in(report.checks))
    if commonest := counts.most_common(_MOST_KINDS):
        listed = ", ".join(f"{kind} ({count})" for kind, count in commonest)
        say(f"Commonest problems: {listed}.")
    if widespread := ",".join(r for r in rules if counts[r] > len(reports) / 2):
        say(f"Most of the class breaks a rule. To turn it off: --allow {widespread}")
    for (name, *_), report in zip(rows[1:], reports, strict=True):
        if report.by_hand:
            say(f"To look at by hand, {name}: {_plain(report.by_hand)}", WARNING)
    passed = sum(report.passed for report in reports)
    say(f"{passed} of {len(reports)} files passed.", "bold")


def _score(report: Report) -> str:
    passed = sum(check.status == "passed" for check in report.checks)
    return f"{passed} of {len(report.checks)}"


def _show_checks(file: str, checks: Sequence[Check]) -> None:
    say(printable(file), "bold", wrap=False)
    for check in checks:
        if check.note != NO_CODE:  # Seven lines of that would only hide the cause.
            show_check(check)
    say()


def show_check(check: Check) -> None:
    word, style = _LOOKS[check.status]
    points = "" if check.out_of is None else f"{check.points:g}/{check.out_of:g}"
    note = printable(check.note or "")
    say(f"{word}  {check.name:11}  {points:>6}  {note}".rstrip(), style)
    for problem in check.problems:
        _show_problem(problem)


def _show_problem(problem: Problem) -> None:
    top, middle, bottom = (
        "  ".join(board[row : row + 3] for board in problem.game or ()) or None
        for row in (0, 3, 6)
    )
    details = [
        ("call", problem.call),
        ("game", top),
        ("", middle),
        ("", bottom),
        ("expected", problem.expected),
        ("got", problem.got),
        ("printed", problem.printed and _plain(problem.printed, _MOST_PRINTED)),
        (f"line {problem.line}", problem.code),
        ("also at", ", ".join(map(str, problem.more_lines or ())) or None),
        ("hint", problem.hint),
    ]
    say(table([(" " * 4, f"{_plain(problem.message)} [{problem.kind}]")]))
    if rows := [(" " * 6, f"{k:8}", _plain(v)) for k, v in details if v is not None]:
        say(table(rows))


def _plain(text: str, length: int = _LONGEST) -> str:
    return printable(text[:length]) + "..." * (len(text) > length)
