"""What a file's statements define and use."""

import ast
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from naughts._checker.findings import Problem
from naughts._checker.reading.source import Function, Source

# The assignment's, each with its number of parameters.
_FUNCTIONS = {
    "wizards": 3,
    "open_slots": 1,
    "winner": 1,
    "tic_tac_toe": 0,
    "play_games": 1,
}
_LIKENESS = 0.7  # It takes check_winner for winner, but not is_win.


def spelling(source: Source) -> dict[str, str]:
    """The file's name for each of the five functions."""
    spelt: dict[str, str] = {}
    for right, count in _FUNCTIONS.items():
        others = {
            re.sub(r"[\W_]", "", node.name.lower()): node.name
            for node in source.statements
            if isinstance(node, Function)
            and node.name not in (*_FUNCTIONS, *spelt.values())
            and 0 <= len(node.args.args) - count <= len(node.args.defaults)
        }
        near = get_close_matches(right.replace("_", ""), others, 1, _LIKENESS)
        is_misspelt = near and not source.may_define(right)
        spelt[right] = others[near[0]] if is_misspelt else right
    return spelt


def misspelt(name: str, spelt: str, source: Source) -> Problem:
    line = definitions(source.statements)[spelt].lineno
    message = f"It must be called {name}, not {spelt}."
    return source.problem("function-name", [line], message)


def used_by(names: Iterable[str], statements: list[ast.stmt]) -> list[ast.stmt]:
    """Their definitions, and those of all that they mention, however indirectly."""
    unseen, wanted, used = definitions(statements), list(names), {}
    while wanted:
        definition = unseen.pop(wanted.pop(), None)
        if definition and definition not in used:
            used[definition] = True
            wanted += [name.id for name in global_names(definition)]
    return list(used)


def definitions(statements: list[ast.stmt]) -> dict[str, ast.stmt]:
    """The last statement to define each of the file's global names."""
    return {
        name: node
        for node in statements
        for name in ([node.name] if isinstance(node, Function) else bound_in(node))
    }


def global_names(statement: ast.stmt) -> list[ast.Name]:
    """The names that it reads, less its own: a variable may be called `winner`."""
    own = set(bound_in(statement))
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name for name in names if name.id not in own]


def bound_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.arg(arg=name)
                | ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
            ):
                yield name
