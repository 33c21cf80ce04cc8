"""The assignment's rules, which are read off the syntax tree."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from naughts._checker.findings import Problem
from naughts._checker.names import definitions, global_names, spelling, used_by
from naughts._checker.sets import set_operations
from naughts._checker.source import Function, Source, is_comment, is_import, nodes_of

_Breach = tuple[str, int]  # A rule, and a line that breaks it.

_MERGE = "Walk the three sorted lists together, with a while loop and three indexes."
_IN_WIZARDS = "wizards, and what it calls, may not use {}.".format
RULES = {
    "import": ("No module but random may be imported.", None),
    "input": ("input() may not be used.", None),
    "outside": ("Only imports and comments may stand outside functions.", None),
    "for": (_IN_WIZARDS("`for`, which has an `in`"), _MERGE),
    "in": (_IN_WIZARDS("`in`"), _MERGE),
    "sets": (_IN_WIZARDS("set intersection, or the like, such as difference"), _MERGE),
}


def broken_rules(source: Source) -> list[Problem]:
    """One problem for each rule, however often it is broken."""
    statements = source.statements
    lines = defaultdict(list)
    for rule, line in (
        *_modules(statements),
        *_inputs(statements),
        *_outside(statements),
        *_shortcuts(used_by([spelling(source)["wizards"]], statements)),
    ):
        lines[rule].append(line)
    return [source.problem(r, lines[r], *RULES[r]) for r in RULES if r in lines]


def _modules(statements: list[ast.stmt]) -> Iterator[_Breach]:
    for node in nodes_of(statements):
        match node:
            case ast.Import(names=aliases):
                modules = {alias.name for alias in aliases}
            case ast.ImportFrom(module=module, level=dots):
                modules = {"." * dots + (module or "")}
            case ast.Call(func=ast.Name(id="__import__"), args=[name, *_]):
                modules = {str(getattr(name, "value", None))}
            case _:
                continue
        if modules != {"random"}:
            yield "import", node.lineno


def _inputs(statements: list[ast.stmt]) -> Iterator[_Breach]:
    if "input" not in definitions(statements):
        for statement in statements:
            for name in global_names(statement):
                if name.id == "input":
                    yield "input", name.lineno


def _outside(statements: list[ast.stmt]) -> Iterator[_Breach]:
    for node in statements:
        if not (isinstance(node, Function) or is_import(node) or is_comment(node)):
            yield "outside", node.lineno


def _shortcuts(statements: list[ast.stmt]) -> Iterator[_Breach]:
    nodes = list(nodes_of(statements))
    for node in nodes:
        match node:
            case ast.For(target=target) | ast.comprehension(target=target):
                yield "for", target.lineno
            case ast.Compare(ops=ops) if {ast.In, ast.NotIn} & set(map(type, ops)):
                yield "in", node.lineno
            case ast.Attribute(attr="__contains__"):
                yield "in", node.lineno
    for line in set_operations(nodes):
        yield "sets", line
