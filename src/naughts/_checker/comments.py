"""The comment that every function must have."""

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator

from naughts._checker.findings import Problem
from naughts._checker.source import Function, Source, is_comment, is_import, nodes_of

# Each heading, and the looser words that count as it if a colon follows them.
_HEADINGS = {
    "Purpose": ("purpose", "purpose"),
    "Input Parameter(s)": (r"input[\s_-]*param", "input|param"),
    "Return Value(s)": (r"return[\s_-]*val", "return"),
}


def missing_comments(source: Source) -> Iterator[Problem]:
    nodes = nodes_of(source.statements)
    code = [node for node in nodes if isinstance(node, ast.stmt) and _is_code(node)]
    edges = sorted({0, *(n.lineno for n in code), *(n.end_lineno or 0 for n in code)})
    functions = [node for node in code if isinstance(node, Function)]
    # Comments just inside a function may also be just above its helper.
    claimed: set[tuple[str, int]] = set()

    def claim(heading: str, indexes: range) -> bool:
        for index in indexes:
            if (heading, index) not in claimed and _has(source.lines[index], heading):
                claimed.add((heading, index))
                return True
        return False

    for function in sorted(functions, key=lambda function: function.lineno):
        after_the_code_above = edges[bisect_left(edges, function.lineno) - 1]
        around = range(after_the_code_above, _last_opening_line(function))
        if missing := [heading for heading in _HEADINGS if not claim(heading, around)]:
            yield source.problem(
                function.lineno,
                f"The comment of {function.name} lacks: {', '.join(missing)}.",
                "Put the headings just above the def, or first inside it.",
            )


def _is_code(statement: ast.stmt) -> bool:
    return not (is_comment(statement) or is_import(statement))


def _last_opening_line(function: Function) -> int:
    """The line before its code begins."""
    code = filter(_is_code, function.body)
    return next((node.lineno - 1 for node in code), function.end_lineno or 0)


def _has(line: str, heading: str) -> bool:
    """Unlike a passing word, a heading begins the line or ends in a colon or dash."""
    full, loose = _HEADINGS[heading]
    rest = r"\w{0,9} ?(\(s\))?\s*"
    forms = rf"^[^a-z]*{full}|\b{full}{rest}[-=:]|\b({loose}){rest}:"
    return bool(re.search(forms, line, re.IGNORECASE))
