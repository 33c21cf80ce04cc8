"""Reporting how each step ends, and what it prints or asks for."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, NoReturn, TextIO

from . import FILENAME

_InnermostFirst = Iterable[tuple[FrameType, int]]

_LONGEST = 1000  # Characters of any one text in an answer.


class Steps(io.StringIO):
    """It stands in for the terminal."""

    def __init__(self, answers: TextIO, most_output: int) -> None:
        super().__init__()
        self.answers, self.most_output = answers, most_output
        self.reserve = bytearray(2**22)  # Room to report that memory ran out.
        self.notes: dict[str, Any] = {}  # More fields for this step's answer.
        self.taken, self.began = 0, 0.0

    def take(
        self, function: Callable[..., object], arguments: Any, is_vital: bool = False
    ) -> None:
        if arguments:  # If it never ends, the answers before it show which it was.
            self.answers.flush()
        try:
            self.answer(repr(function(*arguments))[:_LONGEST])
        except BaseException as error:
            self.reserve.clear()
            stack = reversed([*walk_tb(error.__traceback__)])
            self._fail(type(error).__name__, str(error), stack)
            # Thousands more of those two would take too long.
            if is_vital or isinstance(error, MemoryError | RecursionError):
                os._exit(0)

    def answer(self, value: str | None) -> None:
        """Most answers are a bare value, which is much quicker to write and read."""
        if self.tell():
            self.notes["printed"] = self.getvalue()[:_LONGEST]
            self.seek(0)
            self.truncate()
        answer = self.notes | {"value": value} if self.notes else value
        self.answers.write(f"{json.dumps(answer)}\n")
        if self.notes or not value:
            self.answers.flush()
            self.notes.clear()
        self.taken += 1

    def stop(self, error: str, detail: str = "") -> NoReturn:
        """Leave at once, since the student's code could catch an exception."""
        self._fail(error, detail, walk_stack(sys._getframe()))  # noqa: SLF001
        os._exit(0)

    def _fail(self, error: str, detail: str, stack: _InnermostFirst) -> None:
        lines = (n for frame, n in stack if frame.f_code.co_filename == FILENAME)
        self.notes.update(error=error, detail=detail[:_LONGEST], line=next(lines, None))
        self.answer("")

    def write(self, text: str) -> int:
        written = super().write(text[: self.most_output + 1])
        if self.tell() > self.most_output:
            self.stop("flood")
        return written

    def readline(self, size: int = -1) -> NoReturn:  # type: ignore[override]
        self.stop("input")

    def close(self) -> None:
        """exit() closes stdin, but what was printed is still wanted."""
