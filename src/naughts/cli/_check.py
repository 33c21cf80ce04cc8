"""`naughts check`: what is wrong with a student's hw5.py, or with a class's."""

import glob
import json
import os
from argparse import ArgumentTypeError, Namespace
from dataclasses import asdict
from pathlib import Path

from naughts._quoting import quoted
from naughts._terminal.progress import progress_bar
from naughts.cli._options import CommandParser

FORM = "check PATH..."
ABOUT = "Check and mark answers to the assignment, by running them in a sandbox."
FAILED = 1

_RULES = "in for sets import input outside comments template file-name function-name"
_IMPLIED = {"in": "for", "comments": "template"}
_LARGEST_RUBRIC = 10_000  # Bytes.


def add_to(parser: CommandParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="an hw5.py, or a folder or zip: a student's or a class's",
    )
    parser.add_argument(
        "--allow",
        metavar="RULE",
        type=_rules,
        action="extend",
        default=[],
        help=f"turn a rule off, or several with commas: {_RULES.replace(' ', ', ')}",
    )
    parser.add("--rubric", Path, "FILE", "read points and deductions, as JSON")
    parser.add("--csv", Path, "FILE", "write a table of marks")
    parser.add("--feedback", Path, "FOLDER", "write a page for each student")
    parser.add("--gradescope", Path, "FILE", "write one student's results")
    parser.add_json()
    parser.epilog = (
        "Each file runs with limits on time and output, and is kept from your files, "
        "other programs and the network. On Linux the kernel enforces that, and limits "
        "memory too. Elsewhere it stops carelessness, not an attacker. "
        "The exit status is 0 if every file passes, 1 if any fails, "
        "and 2 for a bad argument."
    )


def _rules(text: str) -> list[str]:
    rules = text.lower().replace(",", " ").split() or [text]
    if unknown := [rule for rule in rules if rule not in _RULES.split()]:
        known = _RULES.replace(" ", ", ")
        raise ArgumentTypeError(f"{quoted(unknown[0])} is not one of {known}")
    return [*rules, *(_IMPLIED[rule] for rule in rules if rule in _IMPLIED)]


def run(options: Namespace) -> None:
    # The other commands need none of this.
    from naughts._checker.answers.submissions import find
    from naughts._checker.checking import check_all
    from naughts._checker.reporting import exports, showing
    from naughts._checker.reporting.marks import read_rubric

    if "" in options.paths:  # As from a variable that is not set. It is not ".".
        raise ValueError("a PATH is empty")
    ours = options.feedback and os.path.realpath(options.feedback)
    try:
        paths = [path for pattern in options.paths for path in _expanded(pattern)]
        rubric = read_rubric(_content(options.rubric) if options.rubric else b"{}")
        submissions = find(paths, bool(options.gradescope), ours)
    except ValueError as error:
        raise ValueError(f"{options.rubric} {error}") from None
    except OSError as error:
        raise ValueError(f"cannot read {error.filename}: {error.strerror}") from None
    if options.gradescope and len(submissions) > 1:
        raise ValueError(f"--gradescope takes one submission, not {len(submissions)}")
    _prepare_outputs(options, [*paths, *(each.file for each in submissions)])

    with progress_bar("Checking", len(submissions)) as progress:
        reports = check_all(submissions, rubric, set(options.allow), progress)

    for path, write in [
        (options.csv, exports.write_csv),
        (options.feedback, exports.write_feedback),
        (options.gradescope, exports.write_gradescope),
    ]:
        if path:
            write(path, reports)
    passed = all(report.passed for report in reports)
    if options.json:
        print(json.dumps({"passed": passed, "files": list(map(asdict, reports))}))
    elif len(reports) == 1:
        showing.show_report(*reports)
    else:
        label = "file" if {report.file for report in reports} == {*paths} else "student"
        showing.show_class(reports, label, _RULES.split())
    if not passed:
        raise SystemExit(FAILED)


def _expanded(pattern: str) -> list[str]:
    """Windows's shells leave * and ~ to the program."""
    if os.path.lexists(pattern):
        return [pattern]
    wild = os.path.expanduser(pattern).replace("[", "[[]")
    if not (found := glob.glob(wild)) and "*" in pattern:
        raise OSError(0, "No such file", pattern)  # To Windows, the name is invalid.
    return sorted(found) or [pattern]


def _content(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(_LARGEST_RUBRIC)


def _prepare_outputs(options: Namespace, answers: list[str]) -> None:
    """Find out now, and not after the whole class, that one cannot be written."""
    inputs = {os.path.realpath(file) for file in (*answers, options.rubric) if file}
    try:
        for file in filter(None, (options.csv, options.gradescope)):
            if file.suffix.lower() == ".py" or os.path.realpath(file) in inputs:
                raise ValueError(
                    f"{file} would be written over; give a name for the results"
                )
            file.open("a").close()
        if options.feedback:
            options.feedback.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"cannot write {error.filename}: {error.strerror}") from None
