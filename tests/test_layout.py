"""Imports run one way."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import naughts

ROOT = Path(naughts.__file__).parent
LIBRARY = 2
LAYERS = {"hw5": 0, "_pure": 0, "_native": 0, "_backend": 1, "game": 3, "cli": 4}
LAYERS |= {"_rebuild": 0, "__main__": 5}


def imports():
    """For each module or subpackage of naughts, the others that it imports."""
    found = {}
    for path in ROOT.rglob("*.py"):
        part = path.relative_to(ROOT).with_suffix("").parts[0]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = [prefix + alias.name for alias in node.names]
                targets = {n.split(".")[1] for n in names if n.startswith("naughts.")}
                found.setdefault(part, set()).update(targets - {part})
    return found


def test_no_cycle_and_no_import_from_a_higher_layer():
    graph = imports()
    TopologicalSorter(graph).prepare()
    for part, targets in graph.items():
        for target in targets:
            assert LAYERS.get(target, LIBRARY) <= LAYERS.get(part, LIBRARY)


def test_only_the_backend_imports_kernels():
    users = {part for part, used in imports().items() if used & {"_pure", "_native"}}
    assert users == {"_backend"}
