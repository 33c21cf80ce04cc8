"""`naughts check`: what is wrong with a student's hw5.py, or with a class's."""

import json
import os
import stat
from argparse import Namespace
from dataclasses import asdict

from naughts._terminal.progress import progress_bar
from naughts.cli._arguments import add_json
from naughts.cli._parser import Parser

FORM = "check FILE..."
ABOUT = "Check answers to the assignment. It runs their code, and is no sandbox."
FAILED = 1


def add_to(parser: Parser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a student's hw5.py")
    add_json(parser)
    parser.epilog = (
        "Each file runs in a child process, with limits on time, memory and output. "
        "Those stop accidents, not attacks: the code can do all that you can. "
        "The exit status is 0 if every file passes, 1 if any fails, "
        "and 2 for a bad argument."
    )
    parser.set_defaults(run=run)


def run(parser: Parser, options: Namespace) -> None:
    # The other commands need none of this.
    from naughts._checker import CHECKS_PER_FILE, check_files
    from naughts._checker.showing import show
    from naughts._checker.source import LARGEST, read

    files = [(f, read(_start_of(parser, f, LARGEST + 1))) for f in options.files]
    with progress_bar("Checking", CHECKS_PER_FILE * len(files)) as progress:
        reports = check_files(files, progress)

    passed = all(report.passed for report in reports)
    if options.json:
        print(json.dumps({"passed": passed, "files": list(map(asdict, reports))}))
    else:
        show(reports)
    if not passed:
        parser.exit(FAILED)


def _start_of(parser: Parser, file: str, size: int) -> bytes:
    try:
        if os.path.isdir(file):
            parser.error(f"{file} is a folder; try {os.path.join(file, '*.py')}")
        if not stat.S_ISREG(os.stat(file).st_mode):  # Opening a pipe could hang.
            parser.error(f"{file} is not an ordinary file")
        with open(file, "rb") as opened:
            return opened.read(size)
    except OSError as error:
        parser.error(f"cannot read {file}: {error.strerror}")
