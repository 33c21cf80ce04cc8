"""How to get the compiled kernels after an install without them. setup.py reads it."""

# Installers cache the wheel that fell back, and skip a version that is installed.
HOW_TO_REBUILD = """\
To compile naughts, install a C compiler and Python's headers, then run one of
  pip install --force-reinstall --no-deps --no-cache-dir SOURCE
  uv pip install --reinstall-package naughts --no-cache SOURCE
where SOURCE is the path or URL that you installed it from."""
