"""Run the benchmarks and print a Markdown table: python -m benchmarks [GROUP ...]"""

import platform
import sys
from importlib import import_module

import naughts

GROUPS = (
    "simulation",
    "strategies",
    "players",
    "library",
    "position",
    "solver",
    "checker",
)


def main(groups: list[str]) -> None:
    if not set(groups) <= set(GROUPS):
        sys.exit(f"the groups are: {', '.join(GROUPS)}")
    backend = naughts.backend_info()
    if backend.name != "cython":
        sys.exit(f"the benchmarks need the compiled backend: {backend.reason}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {backend.simd}\n")
    print("| job | naughts | peer | its figure | ratio |")
    print("| --- | ---: | --- | ---: | ---: |")
    for group in groups or GROUPS:
        for row in import_module(f"benchmarks.{group}").run():
            print(row, flush=True)


main(sys.argv[1:])
