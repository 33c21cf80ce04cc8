"""Running child.py within limits on time, memory and output."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import BinaryIO

STEP_SECONDS = 2  # For one call, or one top-level statement.
RUN_SECONDS = 20  # For all those of one process.
MEMORY = 512 * 2**20
OUTPUT = 10_000  # Characters in one step.

_TICK = 0.02
# Or free-threaded Python would start by reserving more than MEMORY.
_FRUGAL = {"MIMALLOC_ARENA_RESERVE": "32MiB"}
_CHILD = Path(__file__).with_name("child.py")


@dataclass(frozen=True)
class Answer:
    """How one step ended."""

    value: str = ""  # The repr of what it returned.
    printed: str = ""
    games: str = ""  # The results of its calls of tic_tac_toe.
    error: str = ""  # The name of an exception, or a word for another bad end.
    detail: str = ""
    line: int | None = None

    @property
    def quoted_output(self) -> str | None:
        return repr(self.printed) if self.printed else None


def run(request: dict[str, object], steps: int, cancelled: Event) -> list[Answer]:
    """An answer for each step, up to the first with an error."""
    # The child's own limit on time matters only if this process is killed.
    limits = {"memory": MEMORY, "output": OUTPUT, "seconds": 3 * RUN_SECONDS}
    with TemporaryDirectory(prefix="naughts-", ignore_cleanup_errors=True) as folder:
        asked, answered = Path(folder, ".request"), Path(folder, ".answers")
        asked.write_text(json.dumps(request | limits), encoding="ascii")
        with (
            answered.open("w+b") as file,  # Unlike a pipe, it never blocks.
            subprocess.Popen(
                [sys.executable, "-I", "-B", _CHILD, asked, answered],
                cwd=folder,
                env=os.environ | _FRUGAL,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            ) as child,
        ):
            try:
                ending = _wait(child, file, cancelled)
            finally:
                child.kill()
            lines = file.read().split(b"\n")[:-1]

    if not lines:
        raise OSError(0, "could not start Python to run the file")
    answers = [Answer(**json.loads(line)) for line in lines[1 : steps + 1]]
    is_cut_short = len(answers) < steps and not (answers and answers[-1].error)
    return [*answers, ending] if is_cut_short else answers


def _wait(
    child: subprocess.Popen[bytes], answers: BinaryIO, cancelled: Event
) -> Answer:
    """Count ticks, not the time of day, so that Ctrl-Z cannot fail a file."""
    size = idle = 0
    for _ in range(round(RUN_SECONDS / _TICK)):
        time.sleep(_TICK)
        if cancelled.is_set():
            raise KeyboardInterrupt
        if child.poll() is not None:
            return Answer(error="died", detail=str(child.returncode))
        size, before = os.fstat(answers.fileno()).st_size, size
        idle = idle + 1 if size == before > 0 else 0
        if idle * _TICK >= STEP_SECONDS:
            return Answer(error="stuck")
    return Answer(error="slow")
