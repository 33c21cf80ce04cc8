"""The assignment's rules, which are read off the syntax tree."""

import ast
import re
from collections.abc import Iterator

from naughts._checker.findings import Problem
from naughts._checker.reading import names
from naughts._checker.reading.source import (
    Function,
    Import,
    Source,
    is_comment,
    nodes_of,
)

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
_SET_METHODS = re.compile(
    r"(intersection|(symmetric_)?difference)(_update)?|is(subset|superset|disjoint)"
    r"|__[ir]?(and|sub|xor)__"
)
_OPERATORS = ast.BitAnd | ast.Sub | ast.BitXor | ast.Lt | ast.LtE | ast.Gt | ast.GtE
_PASSES = 3  # A name may be used above the line that makes it a set.


def broken_rules(source: Source) -> Iterator[Problem]:
    """One problem for each rule, however often it is broken."""
    breaches = list(_breaches(source))
    for rule, words in RULES.items():
        if lines := [line for broken, line in breaches if broken == rule]:
            yield source.problem(rule, lines, *words)


def _breaches(source: Source) -> Iterator[tuple[str, int]]:
    statements = source.statements
    has_own_input = "input" in names.definitions(statements)
    for top in statements:
        if not (isinstance(top, Function | Import) or is_comment(top)):
            yield "outside", top.lineno
        for name in names.global_names(top):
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

    used = names.used_by([names.spelling(source)["wizards"]], statements)
    nodes = list(nodes_of(used))
    yield from (("sets", line) for line in _set_operations(nodes))
    for node in nodes:
        match node:
            case ast.For(target) | ast.comprehension(target):
                yield "for", target.lineno
            case ast.Compare(ops=ops) if {ast.In, ast.NotIn} & set(map(type, ops)):
                yield "in", node.lineno
            case ast.Attribute(attr="__contains__"):
                yield "in", node.lineno


def _set_operations(nodes: list[ast.AST]) -> Iterator[int]:
    """Their lines. Numbers have - and <= too, so those count only on known sets."""
    sets = {"set", "frozenset"}  # And the names that are given one, or return one.
    parameters = {node.name: node.args for node in nodes if isinstance(node, Function)}
    has_sets = any(_is_set(node, sets) for node in nodes)
    for node in nodes * _PASSES:
        match node:
            case ast.Assign(_, value) | ast.NamedExpr(_, value) if _is_set(value, sets):
                sets.update(names.bound_in(node))
            case ast.FunctionDef(body=[*_, ast.Return(last)]) if _is_set(last, sets):
                sets.add(node.name)
            case ast.Call(ast.Name(name), given) if name in parameters:
                pairs = zip(parameters[name].args, given, strict=False)
                sets |= {each.arg for each, value in pairs if _is_set(value, sets)}
            case ast.Attribute(attr=method) if _SET_METHODS.fullmatch(method):
                yield node.lineno
            case (
                ast.BinOp(left, op, right)
                | ast.AugAssign(left, op, right)
                | ast.Compare(left, [op, *_], [right, *_])
            ) if isinstance(op, _OPERATORS) and not isinstance(right, ast.Constant):
                is_and = has_sets and isinstance(op, ast.BitAnd)
                # Some people write & for `and`.
                is_and = is_and and ast.Compare not in map(type, ast.walk(node))
                if is_and or (_is_set(left, sets) and _is_set(right, sets)):
                    yield node.lineno


def _is_set(node: ast.AST | None, sets: set[str]) -> bool:
    match node:
        case ast.Tuple(items):
            return bool(items) and all(_is_set(item, sets) for item in items)
        case ast.Call(ast.Name("map"), [it, *_]) | ast.Call(ast.Attribute(it, "copy")):
            return _is_set(it, sets)
        case ast.Call(it) | ast.BinOp(it):
            return _is_set(it, sets)
        case ast.Set() | ast.SetComp() | ast.Attribute(attr="keys" | "union"):
            return True
    return isinstance(node, ast.Name) and node.id in sets
