"""Finding set intersection, and the operations that can do its work."""

import ast
import re
from collections.abc import Iterator

from naughts._checker.names import bound_in
from naughts._checker.source import Function

_METHODS = re.compile(
    r"(intersection|(symmetric_)?difference)(_update)?|is(subset|superset|disjoint)"
    r"|__[ir]?(and|sub|xor)__"
)
_OPERATORS = ast.BitAnd | ast.Sub | ast.BitXor | ast.Lt | ast.LtE | ast.Gt | ast.GtE
_PASSES = 3  # A name may be used above the line that makes it a set.


def set_operations(nodes: list[ast.AST]) -> Iterator[int]:
    """Their lines. An & needs a known set on one side, and the others on both."""
    sets = {"set", "frozenset"}  # And the names that are given one, or return one.
    parameters = {node.name: node.args for node in nodes if isinstance(node, Function)}
    for node in nodes * _PASSES:
        match node:
            case ast.Assign(_, value) | ast.NamedExpr(_, value) if _is_set(value, sets):
                sets.update(bound_in(node))
            case ast.FunctionDef(body=[*_, ast.Return(last)]) if _is_set(last, sets):
                sets.add(node.name)
            case ast.Call(ast.Name(name), given) if name in parameters:
                pairs = zip(parameters[name].args, given, strict=False)
                sets |= {each.arg for each, value in pairs if _is_set(value, sets)}
            case ast.Attribute(attr=method) if _METHODS.fullmatch(method):
                yield node.lineno
            case (
                ast.BinOp(left, op, right)
                | ast.AugAssign(left, op, right)
                | ast.Compare(left, [op, *_], [right, *_])
            ) if isinstance(op, _OPERATORS):
                enough = any if isinstance(op, ast.BitAnd) else all
                if enough(_is_set(side, sets) for side in (left, right)):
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
