"""The CPU time of `naughts check` on a class of 60, beside that of naughts 0.7.0.

python -m benchmarks.checker
"""

import os
import runpy
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.peers.older import CLONE, installed

OLDER, STUDENTS = "5339dcd", 60
TURNS = 3  # The machine's speed drifts, so the two take turns.


def answers() -> list[str]:
    """Four that are right, each in its own style, and two with common mistakes."""
    tests = runpy.run_path(str(CLONE / "tests/answers.py"))
    return [
        *(tests["commented"](tests[style]) for style in ("PLAIN", "RECURSIVE", "ODD")),
        (CLONE / "src/naughts/hw5.py").read_text(),
        tests["spoilt"](", (2, 4, 6)", ""),
        tests["spoilt"]("'X wins:'", "'X wins: '"),
    ]


def cpu_seconds(files: list[Path], folder: str) -> float:
    """With the naughts that is in that folder, or else the installed one."""
    command, before = [sys.executable, "-m", "naughts", "check", *files], os.times()
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert ended.stdout.endswith(f"40 of {STUDENTS} files passed.\n"), ended
    return sum(os.times()[2:4]) - sum(before[2:4])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"student{number}.py") for number in range(STUDENTS)]
        for file, code in zip(files, cycle(answers())):
            file.write_text(code)
        folders = installed(OLDER).name, folder
        turns = [[cpu_seconds(files, each) for each in folders] for _ in range(TURNS)]
    for then, now in turns:
        print(f"0.7.0: {then:.1f} s. Now: {now:.1f} s, or {now / then:.0%} of that.")
