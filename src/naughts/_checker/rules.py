"""The assignment's rules, which are read off the syntax tree."""

import ast
from collections.abc import Iterator

from naughts._checker.findings import Problem
from naughts._checker.names import definitions, global_names, spelling, used_by
from naughts._checker.sets import set_operations
from naughts._checker.source import Function, Source, is_comment, is_import, nodes_of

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


def broken_rules(source: Source) -> Iterator[Problem]:
    """One problem for each rule, however often it is broken."""
    breaches = list(_breaches(source))
    for rule, words in RULES.items():
        if lines := [line for broken, line in breaches if broken == rule]:
            yield source.problem(rule, lines, *words)


def _breaches(source: Source) -> Iterator[tuple[str, int]]:
    statements = source.statements
    has_own_input = "input" in definitions(statements)
    for top in statements:
        if not (isinstance(top, Function) or is_import(top) or is_comment(top)):
            yield "outside", top.lineno
        for name in global_names(top):
            if name.id == "input" and not has_own_input:
                yield "input", name.lineno

    for node in nodes_of(statements):
        match node:
            case ast.Import(aliases) if {each.name for each in aliases} != {"random"}:
                yield "import", node.lineno
            case ast.ImportFrom(module, level=dots) if dots or module != "random":
                yield "import", node.lineno
            case ast.Call(ast.Name("__import__"), [module, *_]):
                if getattr(module, "value", None) != "random":
                    yield "import", node.lineno

    nodes = list(nodes_of(used_by([spelling(source)["wizards"]], statements)))
    yield from (("sets", line) for line in set_operations(nodes))
    for node in nodes:
        match node:
            case ast.For(target) | ast.comprehension(target):
                yield "for", target.lineno
            case ast.Compare(ops=ops) if {ast.In, ast.NotIn} & set(map(type, ops)):
                yield "in", node.lineno
            case ast.Attribute(attr="__contains__"):
                yield "in", node.lineno
