"""After an install with no compiled kernels: why, and what to do. setup.py reads it."""

import os
from contextlib import suppress

# Installers cache the wheel that fell back, and skip a version that is installed.
HOW_TO_REBUILD = """\
To compile naughts, install a C compiler and Python's headers, then run one of
  pip install --force-reinstall --no-deps --no-cache-dir SOURCE
  uv pip install --reinstall-package naughts --no-cache SOURCE
where SOURCE is the path or URL that you installed it from."""

# setup.py leaves one of these in place of the extensions.
NOT_WANTED, _NOT_BUILT = (
    os.path.join(os.path.dirname(__file__), "_native", note)
    for note in ("not-wanted.txt", "not-built.txt")
)


def why_not_built() -> str:
    for note in (NOT_WANTED, _NOT_BUILT):
        with suppress(OSError), open(note, encoding="utf-8") as file:
            return file.read()
    return "the extensions are not built for this Python"
