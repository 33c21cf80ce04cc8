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
_ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_MOST_HOPS = 5  # From one name to another, that a set is followed through.


def set_operations(nodes: list[ast.AST]) -> Iterator[int]:
    """Their lines. Numbers have - and <= too, so those count only on a known set."""
    has_sets, sets = any(_is_set(node, set()) for node in nodes), _set_names(nodes)
    for node in nodes:
        match node:
            case ast.Attribute(attr=method) if _METHODS.fullmatch(method):
                yield node.lineno
            case (
                ast.BinOp(op=op, left=left, right=right)
                | ast.AugAssign(op=op, target=left, value=right)
                | ast.Compare(ops=[op, *_], left=left, comparators=[right, *_])
            ):
                if _is_no_set(left) or _is_no_set(right):
                    continue
                is_like = isinstance(op, ast.Sub | ast.BitXor | _ORDERINGS)
                if (isinstance(op, ast.BitAnd) and has_sets) or (
                    is_like and _is_set(left, sets) and _is_set(right, sets)
                ):
                    yield node.lineno


def _set_names(nodes: list[ast.AST]) -> set[str]:
    """The variables that are given sets, and the functions that return them."""
    functions = {node.name: node for node in nodes if isinstance(node, Function)}
    given: list[tuple[list[str], ast.AST]] = []
    for node in nodes:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                given += zip(([*bound_in(t)] for t in targets), values, strict=False)
            case ast.Assign([target, *_], value) | ast.NamedExpr(target, value):
                given.append(([*bound_in(target)], value))
            case ast.Call(ast.Name(name), values) if name in functions:
                parameters = ([each.arg] for each in functions[name].args.args)
                given += zip(parameters, values, strict=False)
            case ast.FunctionDef(name, body=[*_, ast.Return(ast.expr() as value)]):
                given.append(([name], value))
    sets: set[str] = set()
    for _ in range(_MOST_HOPS):
        sets |= {
            name for names, value in given if _is_set(value, sets) for name in names
        }
    return sets


def _is_set(node: ast.AST, sets: set[str]) -> bool:
    while True:
        match node:
            case ast.Name(id=name):
                return name in {"set", "frozenset"} or name in sets
            case ast.Attribute(attr="keys" | "union"):
                return True
            case (
                ast.Call(ast.Name("map"), [inner, *_])
                | ast.Call(ast.Attribute(inner, "copy"))
                | ast.Call(inner)
                | ast.BinOp(inner)
            ):
                node = inner
            case _:
                return isinstance(node, ast.Set | ast.SetComp)


def _is_no_set(operand: ast.expr) -> bool:
    """Some people write & for `and`."""
    while isinstance(operand, ast.BinOp):
        operand = operand.left
    return isinstance(operand, ast.Compare | ast.UnaryOp | ast.Constant)
