"""Reports, as files for a spreadsheet, for students and for Gradescope."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path

from naughts._checker.findings import Report, kinds_in
from naughts._checker.reporting.marks import DEDUCTIONS, POINTS
from naughts._checker.reporting.showing import show_check, show_report
from naughts._quoting import printable

_LESS = [f"less_{name}" for name in DEDUCTIONS]
_HEADINGS = "student", "mark", "out_of", *POINTS, *_LESS, "problems", "file", "by_hand"
# Where a formula could start a cell, whichever separator the spreadsheet takes.
_FORMULA = re.compile(r'(^|[,;])(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]')  # Of a file, on any system.
_LONGEST_NAME = 240  # Bytes.


def write_csv(file: Path, reports: Sequence[Report]) -> None:
    # Without the byte order mark, Excel would not take it for UTF-8.
    with file.open("w", encoding="utf-8-sig", newline="") as opened:
        csv.writer(opened).writerow(_HEADINGS)
        csv.writer(opened, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_row, reports))


def _row(report: Report) -> list[object]:
    points = [check.points for check in report.checks if check.name in POINTS]
    taken = [report.deductions.get(name, 0) for name in DEDUCTIONS]
    kinds = " ".join(kinds_in(report.checks))
    texts = report.student, kinds, report.file, report.by_hand or ""
    student, *rest = (_FORMULA.sub(r"\1'", printable(text)) for text in texts)
    return [student, report.mark, report.out_of, *points, *taken, *rest]


def write_feedback(folder: Path, reports: Sequence[Report]) -> None:
    taken: set[str] = set()
    for report in reports:
        stem = _NOT_IN_A_NAME.sub("_", printable(report.student)).lstrip(".")
        stem = stem.encode()[-_LONGEST_NAME:].decode(errors="ignore")
        names = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        (folder / f"{name}.txt").write_text(_text(show_report, report), "utf-8")


def write_gradescope(file: Path, reports: Sequence[Report]) -> None:
    (report,) = reports
    tests = [
        {
            "name": check.name,
            "score": check.points,
            "max_score": check.out_of,
            "output": _text(show_check, check),
        }
        for check in report.checks
        if check.name in POINTS
    ]
    plain = {"output_format": "text", "test_output_format": "text"}  # Never HTML.
    whole = {"score": report.mark, "output": _text(show_report, report), "tests": tests}
    file.write_text(json.dumps(whole | plain, indent=2), "ascii")


def _text(show: Callable[..., None], what: object) -> str:
    with redirect_stdout(io.StringIO()) as page:
        show(what)
    return page.getvalue()
