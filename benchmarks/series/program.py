"""The manager's side of the Gomocup protocol: one program, for one game."""

import shlex
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Timer

from benchmarks.peers import older
from naughts import Position

START_SECONDS = 30
PATIENCE = 1.0  # A move that is later than this forfeits the game.
WRAPPER = str(Path(older.__file__).with_name("wrapped.py"))


class ForfeitError(Exception):
    pass


def command_for(name: str, k: int) -> list[str]:
    if name == "naughts":
        return [sys.executable, "-m", "naughts", "engine", "--k", str(k)]
    if name == "emacs":
        return [sys.executable, WRAPPER, str(k)]
    if name.startswith("commit:"):
        folder = older.installed(name.removeprefix("commit:")).name
        return [sys.executable, WRAPPER, str(k), folder]
    return shlex.split(name)


class Program:
    def __init__(self, command: list[str], seconds: float) -> None:
        self.times: list[float] = []  # Of each move.
        self._seconds, pipe = seconds, subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, encoding="utf-8", errors="replace"
        )

    def start(self, grid: Position) -> None:
        is_square = grid.rows == grid.cols
        line = (
            f"START {grid.cols}" if is_square else f"RECTSTART {grid.cols},{grid.rows}"
        )
        if (reply := self._ask([line], START_SECONDS)).upper() != "OK":
            raise ForfeitError(f"it answered {line} with {reply!a}")

    def move(self, position: Position, last: int | None) -> int:
        def named(cell: int) -> str:
            return f"{cell % position.cols},{cell // position.cols}"

        if self.times:
            lines = [f"TURN {named(last)}"]
        else:
            lines = [f"INFO timeout_turn {round(1000 * self._seconds)}"]
            lines += ["INFO timeout_match 0", "INFO rule 0", "BOARD"]
            for cell, mark in enumerate(position.marks):
                if mark != "-":
                    lines.append(
                        f"{named(cell)},{1 if mark == position.to_move else 2}"
                    )
            lines.append("DONE")
        start = time.monotonic()
        reply = self._ask(lines, self._seconds + PATIENCE)
        self.times.append(time.monotonic() - start)
        legal = {named(cell): cell for cell in position.open_slots()}
        if (cell := legal.get(reply.replace(" ", ""))) is None:
            raise ForfeitError(f"{reply!a} is not a legal move")
        return cell

    def close(self) -> None:
        with suppress(OSError, subprocess.TimeoutExpired):
            self._process.communicate("END\n", PATIENCE)
        with suppress(OSError), self._process:
            self._process.kill()

    def _ask(self, lines: list[str], seconds: float) -> str:
        alarm = Timer(seconds, self._process.kill)
        alarm.start()
        try:
            with suppress(BrokenPipeError):
                print(*lines, sep="\n", file=self._process.stdin, flush=True)
                for reply in map(str.strip, self._process.stdout):
                    if reply and not reply.upper().startswith(("MESSAGE", "DEBUG")):
                        return reply
        finally:
            alarm.cancel()
        raise ForfeitError("it ended, or ran out of time")
