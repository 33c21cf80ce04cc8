"""Other compilers and other CPUs give the same results."""

import os
import sys
import sysconfig
from pathlib import Path

import pytest

STRICT = "-Wall -Wextra -Werror"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_no_warnings(build, backend_of, compiler):
    env = build(CC=compiler, CFLAGS=STRICT)
    assert backend_of(sys.executable, **env).startswith("cython")
    portable = backend_of(sys.executable, NAUGHTS_SIMD="baseline", **env)
    assert portable.startswith("cython baseline")


def test_an_x86_without_avx2(build, backend_of):
    emulated = "qemu-x86_64", "-cpu", "Nehalem", sys.executable
    assert backend_of(*emulated, **build()).startswith("cython baseline")


def test_aarch64(source, build, backend_of):
    prefix = Path(os.environ["AARCH64_PYTHON_PREFIX"])
    (headers,) = prefix.glob("include/python3*")
    env = build(
        CC=f"aarch64-linux-gnu-gcc -I{headers}",
        LDSHARED="aarch64-linux-gnu-gcc -shared",
        CFLAGS=STRICT,
    )
    suffix = sysconfig.get_config_var("EXT_SUFFIX")  # It names this machine.
    for extension in source.glob(f"src/naughts/_native/*{suffix}"):
        extension.rename(str(extension).replace(suffix, ".so"))
    emulated = "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", prefix / "bin/python3"
    assert backend_of(*emulated, **env).startswith("cython baseline")
