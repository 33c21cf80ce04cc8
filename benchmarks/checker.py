"""The CPU time of `naughts check` on a class of 60, in all of its processes."""

import os
import runpy
import subprocess
import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Row, Timed, alone
from benchmarks.peers.older import CLONE

STUDENTS = 60


def answers() -> list[str]:
    """Four that are right, each in its own style, and two with common mistakes."""
    tests = runpy.run_path(str(CLONE / "tests/answers.py"))
    return [
        *(tests["commented"](tests[style]) for style in ("PLAIN", "RECURSIVE", "ODD")),
        (CLONE / "src/naughts/hw5.py").read_text(),
        tests["spoilt"](", (2, 4, 6)", ""),
        tests["spoilt"]("'X wins:'", "'X wins: '"),
    ]


def check(files: list[Path]) -> Timed:
    command, before = [sys.executable, "-m", "naughts", "check", *files], os.times()
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.stdout.endswith(f"40 of {STUDENTS} files passed.\n"), ended
    return Timed(sum(os.times()[2:4]) - sum(before[2:4]))


def run() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"student{number}.py") for number in range(STUDENTS)]
        for file, code in zip(files, cycle(answers())):
            file.write_text(code)
        yield alone(f"`naughts check`, a class of {STUDENTS}", lambda _: check(files))
