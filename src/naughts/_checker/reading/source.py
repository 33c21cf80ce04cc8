"""Reading a file as Python does, and keeping what can be kept of a faulty one."""

import ast
import math
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from io import BytesIO, TextIOWrapper

from naughts._checker.findings import Problem
from naughts._checker.reading.mending import CAUSES, mends

Function = ast.FunctionDef | ast.AsyncFunctionDef
Import = ast.Import | ast.ImportFrom

LARGEST = 200_000  # Bytes. An answer needs about 5,000.
_MOST_ERRORS = 20
_SAVE = "Put the functions in hw5.py with a code editor, and save it as UTF-8."
_AT_THE_MARGIN = re.compile(r"[^\s#)\]}]")  # How a top-level statement begins.
_DEFINITION = re.compile(r"(def|class|import|from)\b")
_NOTEBOOK = rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat)"'
_DISGUISES = [
    ("rtf", rb"\{\\rtf", "rich text (RTF)"),
    ("notebook", _NOTEBOOK, "a Jupyter notebook"),
    ("zip", rb"PK\x03\x04", "a zip archive, or a Word document"),
]


@dataclass(frozen=True)
class Source:
    lines: list[str] = field(default_factory=list)
    text: str = ""  # What compiles once it is mended, with every line in its place.
    statements: list[ast.stmt] = field(default_factory=list)  # Those of that text.
    faults: tuple[Problem, ...] = ()  # Why that is not the file as it stands.
    is_whole: bool = False  # Whether mends were enough, with no code cut out.

    def problem(
        self, kind: str, lines: list[int], message: str, hint: str | None = None
    ) -> Problem:
        if not lines:
            return Problem(kind, message, hint=hint)
        first, *more = sorted(set(lines))
        code = "".join(self.lines[first - 1 : first]).strip()
        problem = Problem(kind, message, line=first, code=code, hint=hint)
        return replace(problem, more_lines=tuple(more) or None)

    def may_define(self, name: str) -> bool:
        """Judged by the look of the lines, since they may not compile."""
        forms = rf"\s*((def|class) +|(import|from) .*\b){name}\b|{name}\b.*="
        return any(re.match(forms, line) for line in self.lines)


def nodes_of(statements: list[ast.stmt]) -> Iterator[ast.AST]:
    return ast.walk(ast.Module(statements, []))


def is_comment(statement: ast.AST) -> bool:
    """A string on its own, such as a docstring, does nothing but explain."""
    value = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(value, ast.Constant) and isinstance(value.value, str)


def read(data: bytes) -> Source:
    for kind, beginning, what in _DISGUISES:
        if re.match(beginning, data):
            return unreadable(f"The file is not Python code, but {what}.", kind)
    if len(data) > LARGEST:
        return unreadable(f"The file is over {LARGEST:,} bytes.")
    try:
        source = _parsed(TextIOWrapper(BytesIO(data), "utf-8-sig", "replace").read())
    except (SyntaxError, ValueError) as error:
        return unreadable(f"Python cannot read the file: {error}.")
    except (MemoryError, RecursionError):
        return unreadable("The code is nested too deeply for Python.")
    if not source.faults and all(map(is_comment, source.statements)):
        return unreadable("The file has no code in it.", "empty")
    return source


def unreadable(message: str, kind: str = "unreadable") -> Source:
    hint = None if kind == "unchecked" else _SAVE
    return Source(faults=(Problem(kind, message, hint=hint),))


def _parsed(text: str) -> Source:
    """Mend each syntax error, or else cut it out, so that the rest can be checked."""
    source, is_whole = Source(text.split("\n")), True
    faults: dict[str, Problem] = {}  # The first of each kind.
    for _ in range(_MOST_ERRORS):
        if isinstance(error := _compiled(text), list):
            return Source(source.lines, text, error, (*faults.values(),), is_whole)
        tried = ((kind, new) for kind, new in mends(text, error) if new != text)
        if cures := [(far, k, new) for k, new in tried if (far := _reach(new, error))]:
            _, kind, text = max(cures, key=lambda cure: cure[0])
        else:
            kind, text, is_whole = "syntax", _without(error, text.split("\n")), False
        words = CAUSES[kind] or (f"{type(error).__name__}: {error.msg}", None)
        faults.setdefault(kind, source.problem(kind, [error.lineno or 1], *words))
    return replace(source, faults=(*faults.values(),))


def _compiled(text: str) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
            compile(tree, "", "exec")  # Only this finds a stray return or break.
    except SyntaxError as error:
        if not error.lineno:
            raise
        return error
    return tree.body


def _reach(mended: str, error: SyntaxError) -> float:
    """The line of the next error, or 0 if the mend has not cured this one."""
    if isinstance(after := _compiled(mended), list):
        return math.inf
    is_same = isinstance(after, IndentationError) or after.msg == error.msg
    return 0 if after.lineno == error.lineno and is_same else after.lineno or 0


def _without(error: SyntaxError, lines: list[str]) -> str:
    """Less the whole statement with the error, even a line that has lost its indent."""
    is_the_line_after = error.msg.startswith("expected an indented block")
    index = min((error.lineno or 1) - is_the_line_after, len(lines)) - 1
    is_indent = isinstance(error, IndentationError) or "outside" in error.msg
    begins = _DEFINITION if is_indent else _AT_THE_MARGIN
    starts = [i for i, line in enumerate(lines) if begins.match(line)]
    start = max((i for i in starts if i <= index), default=0)
    stop = min((i for i in starts if i > index), default=len(lines))
    return "\n".join([*lines[:start], *[""] * (stop - start), *lines[stop:]])
