"""The script that runs a student's code. It imports nothing from naughts.

It takes a step for each of the file's top-level statements, and then one for each
call. Each step adds a line of JSON to the answers, and one that goes wrong is the last.
"""

import ast
import codeop
import io
import json
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable
from itertools import cycle
from typing import Any, NoReturn

FILENAME = "<student>"
LONGEST = 1000  # Characters of any one text in an answer.


class Steps(io.StringIO):
    """Stands in for the terminal, to see what each step prints or asks for."""

    def __init__(self, answers: str, most_output: int) -> None:
        super().__init__()
        self.answers = os.open(answers, os.O_WRONLY | os.O_APPEND)
        self.most_output = most_output
        self.reserve = bytearray(2**22)  # Room to report that memory ran out.
        self.games = ""  # What each call of a watched tic_tac_toe has returned.

    def take(self, function: Callable[..., object], *arguments: object) -> None:
        try:
            self.answer(value=repr(function(*arguments))[:LONGEST])
        except BaseException as error:
            self.reserve.clear()
            frames = traceback.extract_tb(error.__traceback__)
            self.stop(type(error).__name__, str(error)[:LONGEST], frames)

    def answer(self, **fields: object) -> None:
        fields |= {"printed": self.getvalue()[:LONGEST], "games": self.games}
        os.write(self.answers, f"{json.dumps(fields)}\n".encode())
        self.seek(0)
        self.truncate()
        self.games = ""

    def stop(self, error: str, detail: str, frames: traceback.StackSummary) -> NoReturn:
        """Leave at once, since the student's code could catch an exception."""
        lines = [frame.lineno for frame in frames if frame.filename == FILENAME]
        self.answer(error=error, detail=detail, line=lines[-1] if lines else None)
        os._exit(0)

    def write(self, text: str) -> int:
        written = super().write(text[: self.most_output + 1])
        if self.tell() > self.most_output:
            self.stop("flood", "", traceback.extract_stack())
        return written

    def readline(self, size: int = -1) -> NoReturn:  # type: ignore[override]
        self.stop("input", "", traceback.extract_stack())

    def close(self) -> None:
        """exit() closes stdin, but what was printed is still wanted."""

    def watch(self, play: Callable[..., Any]) -> Callable[..., Any]:
        depth = 0

        def watched(*arguments: object, **keywords: object) -> Any:
            nonlocal depth
            depth += 1
            result = play(*arguments, **keywords)
            depth -= 1
            if not depth:  # A game may recurse.
                self.games += result if result in ("X", "O", "D") else "?"
            return result

        return watched


def leave_with_the_parent() -> None:
    os.read(0, 1)  # This returns when the pipe closes, even at a SIGKILL.
    os._exit(1)


def limit(memory: int, seconds: int) -> None:
    if sys.platform == "linux":
        import resource

        for kind, most in [
            (resource.RLIMIT_DATA, memory),
            (resource.RLIMIT_FSIZE, memory),
            (resource.RLIMIT_CPU, seconds),
            (resource.RLIMIT_CORE, 0),
        ]:
            if not 0 <= resource.getrlimit(kind)[0] <= most:
                resource.setrlimit(kind, (most, most))


def main(request: dict[str, Any], answers: str) -> None:
    threading.Thread(target=leave_with_the_parent, daemon=True).start()
    limit(request["memory"], request["seconds"])
    sys.stdin = sys.stdout = steps = Steps(answers, request["output"])
    compiler = codeop.Compile()  # It remembers a `from __future__`.
    names: dict[str, Any] = {"__name__": "hw5", "__file__": "hw5.py"}

    def load(statement: ast.stmt) -> None:
        module: Any = ast.Module([statement], [])
        exec(compiler(module, FILENAME, "exec"), names)

    def call(*arguments: object) -> object:
        if not callable(function := names.get(request["function"])):
            steps.stop("missing", "", traceback.StackSummary())
        return function(*arguments)

    steps.answer()  # The clock starts here.
    statements = ast.parse(request["text"]).body
    for index in request["statements"]:
        steps.take(load, statements[index])
    random.seed(request["seed"])
    if request["stand_in"]:
        results = cycle(request["stand_in"])
        names["tic_tac_toe"] = lambda *_, **__: next(results)
    if request["function"] == "play_games":
        names["tic_tac_toe"] = steps.watch(names["tic_tac_toe"])
    for arguments in request["calls"]:
        steps.take(call, *arguments)
    os._exit(0)


if __name__ == "__main__":
    with open(sys.argv[1], encoding="ascii") as file:
        main(json.load(file), sys.argv[2])
