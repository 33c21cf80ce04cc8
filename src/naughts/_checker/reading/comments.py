"""The comment that every function must have."""

import ast
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from naughts._checker.findings import Problem
from naughts._checker.reading.source import (
    Function,
    Import,
    Source,
    is_comment,
    nodes_of,
)


def _heading(full: str, loose: str) -> re.Pattern[str]:
    """Unlike a passing word, a heading begins the line or ends in a colon or dash."""
    rest = r"\w{0,9} ?(\(s\))?[ \t]*"
    forms = rf"^[^a-z\n]*{full}{rest}[=:]?|\b{full}{rest}[-=:]|\b({loose}){rest}:"
    return re.compile(forms, re.IGNORECASE | re.MULTILINE)


_HEADINGS = {
    "Purpose": _heading("purpose", "purpose"),
    "Input Parameter(s)": _heading(r"input[\s_-]*param", "input|param"),
    "Return Value(s)": _heading(r"return[\s_-]*val", "return"),
}
_ENDS = {heading: _HEADINGS[after] for heading, after in pairwise(_HEADINGS)}
# What a blank template has under a heading: prompts, code, rules and punctuation.
_FILLER = re.compile(
    r"what does (the|this) function do|what gets returned"
    r"|possibilities|each parameter by name( and what it represents)?"
    r"|^[ \t]*(def \w+ *\(|import |from \w+ import ).*"
    r"|\b(todo|tbd|fill (this |me )?in)\b|--+|[^\w-]|_",
    re.IGNORECASE | re.MULTILINE,
)
_WORDS = {
    "comments": ("lacks", "Put the headings just above the def, or first inside it."),
    "template": ("says nothing under", "Write what is true of the function there."),
}


def missing_comments(source: Source) -> Iterator[Problem]:
    """One problem for all the functions that have the same fault."""
    functions = defaultdict(list)
    for function, written in _comments(source):
        blank = [h for h, text in written.items() if not text and _needs(function, h)]
        if missing := [heading for heading in _HEADINGS if heading not in written]:
            functions["comments", ", ".join(missing)].append(function)
        elif blank:
            functions["template", blank[0]].append(function)
    for (kind, headings), alike in functions.items():
        (verb, hint), names = _WORDS[kind], ", ".join(each.name for each in alike)
        message = f"The comment of {names} {verb}: {headings}."
        yield source.problem(kind, [each.lineno for each in alike], message, hint)


def _comments(source: Source) -> Iterator[tuple[Function, dict[str, str]]]:
    """Each function, with what is written under each heading that it has."""
    nodes, lines = nodes_of(source.statements), source.lines
    code = [node for node in nodes if isinstance(node, ast.stmt) and _is_code(node)]
    edges = sorted({0, *(n.lineno for n in code), *(n.end_lineno or 0 for n in code)})
    functions = [node for node in code if isinstance(node, Function)]
    # Comments just inside a function may also be just above its helper.
    claimed: set[tuple[str, int]] = set()

    for function in sorted(functions, key=lambda function: function.lineno):
        after_the_code_above = edges[bisect_left(edges, function.lineno) - 1]
        body = (node.lineno - 1 for node in function.body if _is_code(node))
        stop, written = next(body, function.end_lineno or 0), {}  # Before its code.
        for heading, pattern in _HEADINGS.items():
            for index in range(after_the_code_above, stop):
                found = pattern.search(lines[index])
                if found and (heading, index) not in claimed:
                    claimed.add((heading, index))
                    rest = [lines[index][found.end() :], *lines[index + 1 : stop]]
                    section, *_ = re.split(_ENDS.get(heading, r"\Z"), "\n".join(rest))
                    written[heading] = _FILLER.sub("", section)
                    break
        yield function, written


def _needs(function: Function, heading: str) -> bool:
    """Nothing need be said of parameters, or a value, that it does not have."""
    if heading == "Input Parameter(s)":
        return bool(function.args.args)
    returns = (isinstance(n, ast.Return) and n.value for n in ast.walk(function))
    return heading == "Purpose" or any(returns)


def _is_code(node: ast.stmt) -> bool:
    return not (is_comment(node) or isinstance(node, Import))
