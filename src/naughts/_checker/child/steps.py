"""Reporting how each step ends, and what it prints or asks for."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable
from time import process_time
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, NoReturn

from . import FILENAME

LONGEST = 1000  # Characters of any one text in an answer.


class Steps(io.StringIO):
    """It stands in for the terminal."""

    def __init__(self, answers: str, most_output: int) -> None:
        super().__init__()
        self.answers = io.FileIO(answers, "a")
        self.most_output = most_output
        self.reserve = bytearray(2**22)  # Room to report that memory ran out.
        self.notes: dict[str, Any] = {}  # More fields for this step's answer.
        self.held: list[str] = []  # Until there are `batch` of them.
        self.batch = 1
        self.taken, self.began = 0, 0.0

    def begin(self) -> None:
        self.began, self.batch = process_time(), 1
        self.answer("")  # This shows that Python has started.

    def take(
        self, function: Callable[..., object], arguments: Any, is_vital: bool = False
    ) -> None:
        try:
            self.answer(repr(function(*arguments))[:LONGEST])
        except BaseException as error:
            self.reserve.clear()
            self.notes["error"] = type(error).__name__
            self.notes["detail"] = str(error)[:LONGEST]
            self.notes["line"] = _line(reversed([*walk_tb(error.__traceback__)]))
            self.answer("")
            # Thousands more of those two would take too long.
            if is_vital or isinstance(error, MemoryError | RecursionError):
                os._exit(0)

    def answer(self, value: str) -> None:
        """Most answers are a bare value, which is much quicker to write and read."""
        if self.tell():
            self.notes["printed"] = self.getvalue()[:LONGEST]
            self.seek(0)
            self.truncate()
        if self.notes:
            self.send(self.notes | {"value": value})
            self.notes.clear()
        else:
            self.held.append(value)
            if len(self.held) >= self.batch:
                self.send()
        self.taken += 1

    def send(self, *answers: object) -> None:
        listed, self.held = json.dumps([*self.held, *answers]), []
        self.answers.write(f"{listed[1:-1]}\n".encode())

    def stop(self, error: str, detail: str = "") -> NoReturn:
        """Leave at once, since the student's code could catch an exception."""
        line = _line(walk_stack(sys._getframe()))  # noqa: SLF001
        self.notes.update(error=error, detail=detail[:LONGEST], line=line)
        self.answer("")
        os._exit(0)

    def write(self, text: str) -> int:
        written = super().write(text[: self.most_output + 1])
        if self.tell() > self.most_output:
            self.stop("flood")
        return written

    def readline(self, size: int = -1) -> NoReturn:  # type: ignore[override]
        self.stop("input")

    def close(self) -> None:
        """exit() closes stdin, but what was printed is still wanted."""


def _line(innermost_first: Iterable[tuple[FrameType, int]]) -> int | None:
    lines = (n for frame, n in innermost_first if frame.f_code.co_filename == FILENAME)
    return next(lines, None)
