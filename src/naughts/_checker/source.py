"""Reading a file as Python does, and keeping what can be kept of a faulty one."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import decode_source

from naughts._checker.findings import Problem

Function = ast.FunctionDef | ast.AsyncFunctionDef

LARGEST = 200_000  # Bytes. An answer needs about 5,000.
_MOST_CUTS = 20
_SAVE_AGAIN = "Save it as plain text, with the encoding UTF-8."
_AT_THE_MARGIN = re.compile(r"[^\s#)\]}]")  # How a top-level statement begins.


@dataclass(frozen=True)
class Source:
    lines: list[str]
    text: str = ""  # The part that compiles, with every line in its place.
    statements: list[ast.stmt] = field(default_factory=list)  # Those of that text.
    fault: Problem | None = None  # Why that is not the whole file.

    def code(self, line: int) -> str:
        return "".join(self.lines[line - 1 : line]).strip()

    def problem(self, line: int, message: str, hint: str | None = None) -> Problem:
        return Problem(message, line=line, code=self.code(line), hint=hint)

    def may_define(self, name: str) -> bool:
        """Judged by the look of the lines, since they may not compile."""
        forms = rf"(def|class) +{name}\b|(import|from) .*\b{name}\b|{name}\b.*="
        return not self.lines or any(re.match(forms, line) for line in self.lines)


def nodes_of(statements: list[ast.stmt]) -> Iterator[ast.AST]:
    return ast.walk(ast.Module(statements, []))


def is_import(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def is_comment(statement: ast.AST) -> bool:
    """A string on its own, such as a docstring, does nothing but explain."""
    match statement:
        case ast.Expr(value=ast.Constant(value=str())):
            return True
    return False


def read(data: bytes) -> Source:
    if len(data) > LARGEST:
        return _unreadable(f"The file is over {LARGEST:,} bytes.")
    try:
        return _parsed(decode_source(data).split("\n"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return _unreadable(f"Line {line} is not in {error.encoding}.", _SAVE_AGAIN)
    except (SyntaxError, ValueError, LookupError) as error:
        return _unreadable(f"Python cannot read the file: {error}.", _SAVE_AGAIN)
    except (MemoryError, RecursionError):
        return _unreadable("The code is nested too deeply for Python.")


def _unreadable(message: str, hint: str | None = None) -> Source:
    return Source([], fault=Problem(message, hint=hint))


def _parsed(lines: list[str]) -> Source:
    """Cut out each statement with a syntax error, so that the rest can be checked."""
    kept, fault = lines, None
    for _ in range(_MOST_CUTS):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(text := "\n".join(kept))
                compile(tree, "", "exec")  # Only this finds a stray return or break.
            return Source(lines, text, tree.body, fault)
        except SyntaxError as error:
            if not error.lineno:
                raise
            message = f"{type(error).__name__}: {error.msg}"
            fault = fault or Source(lines).problem(error.lineno, message)
            is_the_line_after = error.msg.startswith("expected an indented block")
            kept = _without_statement_at(kept, error.lineno - 1 - is_the_line_after)
    return Source(lines, fault=fault)


def _without_statement_at(lines: list[str], index: int) -> list[str]:
    starts = [i for i, line in enumerate(lines) if _AT_THE_MARGIN.match(line)]
    start = max((i for i in starts if i <= index), default=0)
    stop = min((i for i in starts if i > index), default=len(lines))
    return [*lines[:start], *[""] * (stop - start), *lines[stop:]]
