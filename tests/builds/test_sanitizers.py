"""The library's tests, under AddressSanitizer and UBSan."""

import sys
from pathlib import Path

SANITIZE = "-fsanitize=address,undefined -fno-sanitize-recover=all"
ABOVE_THE_KERNELS = "checker", "cli", "game", "match", "screen", "terminal"


def test_the_kernels_run_clean(sh, source, build):
    env = build(CC="gcc", CFLAGS=f"{SANITIZE} -g -fno-wrapv")
    env["LD_PRELOAD"] = sh("gcc", "-print-file-name=libasan.so").strip()
    # Python itself frees little at exit, and some tests run out of memory on purpose.
    env["ASAN_OPTIONS"] = "detect_leaks=0:allocator_may_return_null=1"
    env["PYTHONMALLOC"] = "malloc"  # So that every object has guards around it.
    where = "import naughts._native.assignment as games; print(games.__file__)"
    assert sh(sys.executable, "-c", where, **env).startswith(str(source))

    left_out = [f"--ignore=tests/{folder}" for folder in ABOVE_THE_KERNELS]
    # AddressSanitizer reserves far more memory than the checker allows its child.
    left_out.append("--deselect=tests/test_docs.py::test_the_documented_check")
    tests = sys.executable, "-m", "pytest", "--capture=sys", "-m", "not slow", *left_out
    assert " passed" in sh(*tests, cwd=Path(__file__).parents[2], **env)
