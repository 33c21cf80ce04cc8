"""Run the benchmarks and print Markdown tables: python -m benchmarks [GROUP ...]"""

import platform
import sys
from collections.abc import Iterable
from importlib import import_module

import naughts

GROUPS = (
    "simulation",
    "strategies",
    "players",
    "learning",
    "library",
    "position",
    "solver",
    "checker",
    "setups",
)
HEADS = "job", "naughts", "fastest peer", "its figure", "ratio", "to a plain loop"


def main(groups: list[str]) -> None:
    if not set(groups) <= set(GROUPS):
        sys.exit(f"the groups are: {', '.join(GROUPS)}")
    backend = naughts.backend_info()
    if backend.name != "cython":
        sys.exit(f"the benchmarks need the compiled backend: {backend.reason}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {backend.simd}")
    shown = None
    for group in groups or GROUPS:
        module = import_module(f"benchmarks.{group}")
        if (heads := getattr(module, "HEADS", HEADS)) != shown:
            print()
            show(shown := heads)
            show(["---"] * len(heads))
        for row in module.run():
            show(row)


def show(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


main(sys.argv[1:])
