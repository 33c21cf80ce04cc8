"""The assignment's rules, which are read off the syntax tree."""

import ast
from collections.abc import Iterator

from naughts._checker.findings import Problem
from naughts._checker.source import Function, Source, is_comment, is_import, nodes_of

_Breach = tuple[int, str]  # A line, and the rule that it breaks.

_INTERSECTIONS = {"intersection", "intersection_update", "__and__", "__iand__"}
_MERGE = "Walk the three sorted lists together, with a while loop and three indexes."


def broken_rules(source: Source) -> Iterator[Problem]:
    statements = source.statements
    anywhere = {*_modules(statements), *_inputs(statements), *_outside(statements)}
    for line, rule in sorted(anywhere):
        yield source.problem(line, rule)
    for line, rule in sorted(set(_shortcuts(_used_by("wizards", statements)))):
        yield source.problem(line, rule, _MERGE)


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
            yield node.lineno, "No module but random may be imported."


def _inputs(statements: list[ast.stmt]) -> Iterator[_Breach]:
    if "input" not in _definitions(statements):
        for statement in statements:
            for name in _global_names(statement):
                if name.id == "input":
                    yield name.lineno, "input() may not be used."


def _outside(statements: list[ast.stmt]) -> Iterator[_Breach]:
    for node in statements:
        if not (isinstance(node, Function) or is_import(node) or is_comment(node)):
            yield node.lineno, "Only imports and comments may stand outside functions."


def _shortcuts(statements: list[ast.stmt]) -> Iterator[_Breach]:
    rule = "wizards, and what it calls, may not use {}.".format
    has_sets = any(map(_makes_a_set, nodes_of(statements)))
    for node in nodes_of(statements):
        match node:
            case ast.For(target=target) | ast.comprehension(target=target):
                yield target.lineno, rule("`for`, which has an `in`")
            case ast.Compare(ops=ops) if {ast.In, ast.NotIn} & set(map(type, ops)):
                yield node.lineno, rule("`in`")
            case ast.Attribute(attr="__contains__"):
                yield node.lineno, rule("`in`")
            case ast.Attribute(attr=method) if method in _INTERSECTIONS:
                yield node.lineno, rule("set intersection")
            case (
                ast.BinOp(op=ast.BitAnd(), left=left, right=right)
                | ast.AugAssign(op=ast.BitAnd(), target=left, value=right)
            ) if has_sets and not (_is_no_set(left) or _is_no_set(right)):
                yield node.lineno, rule("set intersection")


def _makes_a_set(node: ast.AST) -> bool:
    match node:
        case ast.Name(id="set" | "frozenset") | ast.Attribute(attr="keys"):
            return True
    return isinstance(node, ast.Set | ast.SetComp)


def _is_no_set(operand: ast.expr) -> bool:
    """Some people write & for `and`."""
    while isinstance(operand, ast.BinOp):
        operand = operand.left
    return isinstance(operand, ast.Compare | ast.UnaryOp | ast.Constant)


def _used_by(function: str, statements: list[ast.stmt]) -> list[ast.stmt]:
    """Its definition, and those of all that it mentions, however indirectly."""
    unseen, wanted, used = _definitions(statements), [function], []
    while wanted:
        if definition := unseen.pop(wanted.pop(), None):
            used.append(definition)
            wanted += [name.id for name in _global_names(definition)]
    return used


def _definitions(statements: list[ast.stmt]) -> dict[str, ast.stmt]:
    """The last statement to define each of the file's global names."""
    return {
        name: node
        for node in statements
        for name in ([node.name] if isinstance(node, Function) else _bound_in(node))
    }


def _global_names(statement: ast.stmt) -> list[ast.Name]:
    """The names that it reads, less its own: a variable may be called `winner`."""
    own = set(_bound_in(statement))
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name for name in names if name.id not in own]


def _bound_in(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.arg(arg=name)
                | ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
            ):
                yield name
