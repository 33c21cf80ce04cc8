"""After an install with no compiled kernels: why, and what to do. setup.py reads it."""

import os
from contextlib import suppress
from importlib.machinery import PathFinder

# Installers cache the wheel that fell back, and skip a version that is installed.
HOW_TO_REBUILD = """\
To compile naughts, install a C compiler and Python's headers, then run one of
  pip install --force-reinstall --no-deps --no-cache-dir SOURCE
  uv pip install --reinstall-package naughts --no-cache SOURCE
where SOURCE is the path or URL that you installed it from."""

_NATIVE = os.path.join(os.path.dirname(__file__), "_native")
# setup.py leaves one of these in place of the extensions.
NOT_WANTED = os.path.join(_NATIVE, "not-wanted.txt")
_NOT_BUILT = os.path.join(_NATIVE, "not-built.txt")


def is_built() -> bool:
    return bool(PathFinder.find_spec("assignment", [_NATIVE]))


def why_not_built() -> str:
    for note in (NOT_WANTED, _NOT_BUILT):
        with suppress(OSError), open(note, encoding="utf-8") as file:
            return file.read()
    return "the extensions are not built for this Python"
