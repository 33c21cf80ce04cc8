"""Running the child, and reading its answers."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple, cast

from naughts._checker.running.child import SLOW, STUCK
from naughts._shared.stopping import heed_stop

STEP_SECONDS = 2  # Of CPU time, for one call or one top-level statement.
RUN_SECONDS = 20  # For all those of one request.
MEMORY = 512 * 2**20
OUTPUT = 10_000  # Characters in one step.

_TICK = 0.01
_PATIENCE = 15  # Code that only waits is given this many times as long, by the clock.
_INHERITED = "SYSTEMROOT", "LD_LIBRARY_PATH"  # Some Pythons cannot start without.
_ENVIRONMENT = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
    "TMPDIR": os.curdir,
    "PYTHONPATH": str(Path(__file__).parent),
    "PYTHONHASHSEED": "0",  # So that a set has the same order at each run.
    # Or free-threaded Python would start by reserving more than MEMORY.
    "MIMALLOC_ARENA_RESERVE": "32MiB",
}
_ENDS: dict[int | None, str] = {STUCK: "stuck", SLOW: "slow"}
if sys.platform != "win32":
    _ENDS[-signal.SIGPROF] = "stuck"
_ADDRESS = re.compile(rb" at 0x[0-9A-Fa-f]+")  # In a repr. It differs at each run.


class Answer(NamedTuple):
    """How one step ended."""

    value: str = ""  # The repr of what it returned.
    printed: str = ""
    error: str = ""  # The name of an exception, or a word for another bad end.
    detail: str = ""
    line: int | None = None
    games: str = ""  # The results of its calls of tic_tac_toe.
    left: str = ""  # The repr of a board that it was given, if it changed that.
    boards: dict[str, list[str]] = {}  # noqa: RUF012  These two are a Watcher's notes.
    lines: int = 0

    @property
    def quoted_output(self) -> str | None:
        return repr(self.printed) if self.printed else None


_plain_answer = lru_cache(maxsize=1024)(Answer)


class Child(ExitStack):
    """A process for one file. It is started again whenever the file's code ends it."""

    def __init__(self) -> None:
        super().__init__()
        self.has_answered = False
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, request: dict[str, object], steps: int) -> list[Answer]:
        """An answer for each step, up to one with an error that ends the process."""
        if not self._process or self._process.poll() is not None:
            self._process = self._start()
        self._requests.write(json.dumps(request).encode())
        with suppress(OSError):  # If it has just ended, _wait will see.
            cast(BinaryIO, self._process.stdin).write(b"!")
        text, ending = self._wait(self._process)

        if not (lines := _ADDRESS.sub(b"", text).split(b"\n")[:-1]):
            raise OSError(0, "could not start Python to run the file")
        self.has_answered = True
        answers = [
            _plain_answer(each) if isinstance(each, str) else Answer(**each)
            for each in json.loads(b"[%b]" % b",".join(lines))[1 : steps + 1]
        ]
        is_explained = answers and answers[-1].error and ending.detail == "0"
        return answers if len(answers) == steps or is_explained else [*answers, ending]

    def _start(self) -> subprocess.Popen[bytes]:
        self.close()
        temporary = TemporaryDirectory(prefix="naughts-", ignore_cleanup_errors=True)
        folder = Path(self.enter_context(temporary))
        # Unlike a pipe, a file never blocks. These are outside the child's own folder.
        files = folder / "requests", folder / "answers"
        self._requests, self._answers = (
            self.enter_context(file.open("w+b", buffering=0)) for file in files
        )
        (own := folder / "own").mkdir()
        limits = map(str, (OUTPUT, MEMORY, STEP_SECONDS, RUN_SECONDS))
        process = subprocess.Popen(
            [sys.executable, "-sBm", "child", *files, *limits],
            bufsize=0,
            cwd=own,
            env=_ENVIRONMENT,
            start_new_session=True,  # With no terminal, and in a group of its own.
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.callback(_kill, self.enter_context(process))
        return process

    def _wait(self, process: subprocess.Popen[bytes]) -> tuple[bytearray, Answer]:
        """What it writes, and why it stops if that is too little.

        Count ticks, not the time of day, so that Ctrl-Z cannot fail a file.
        """
        text, idle = bytearray(), 0
        for _ in range(round(_PATIENCE * RUN_SECONDS / _TICK)):
            time.sleep(_TICK)
            heed_stop()
            status, more = process.poll(), self._answers.read()
            text += more
            if status is not None or text.endswith(b"null\n"):
                return text, Answer(error=_ENDS.get(status, "died"), detail=str(status))
            idle = idle + 1 if text and not more else 0
            if idle * _TICK >= _PATIENCE * STEP_SECONDS:
                break
        self.close()
        return text, Answer(error="waiting")


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # The whole group may have ended.
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
