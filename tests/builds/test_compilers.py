"""Other compilers and other CPUs give the same results."""

import os
import re
import sys
import sysconfig
from pathlib import Path

import pytest

STRICT = "-Wall -Wextra -Werror"
SETS = "from naughts._native import simd; print(*simd.runnable())"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_no_warnings(build, backend_of, compiler):
    env = build(CC=compiler, CFLAGS=STRICT)
    assert backend_of(sys.executable, **env).startswith("cython")
    portable = backend_of(sys.executable, NAUGHTS_SIMD="baseline", **env)
    assert portable.startswith("cython baseline")


@pytest.mark.parametrize(
    ("macros", "sets"),
    [("_M_X64", ["X86_SETS"]), ("_M_ARM64", ["NEON"]), ("_M_X64 _M_ARM64EC", [])],
)
def test_the_sets_that_msvc_would_get(sh, source, macros, sets):
    only = "-undef", "-ffreestanding", *(f"-D{macro}" for macro in macros.split())
    defined = sh("gcc", *only, "-E", "-dM", source / "pyx/simd/simd.h")
    assert re.findall(r"#define HAS_(\w+)", defined) == sets


AS_MSVC = """
import runpy
from setuptools.command.build_ext import build_ext

def run(self, run=build_ext.run):
    def build_extensions(build_extensions=self.build_extensions):
        self.compiler.compiler_type, self.plat_name = "msvc", "win-amd64"
        build_extensions()

    self.build_extensions = build_extensions
    run(self)

build_ext.run = run
runpy.run_path("setup.py")
"""


def test_the_flags_that_msvc_would_get(sh, source, backend_of, tmp_path):
    """gcc stands in for it, behind a script that notes those flags and drops them."""
    script, log = tmp_path / "cl", tmp_path / "log"
    script.write_text(f"""#!/bin/bash
        case "$*" in */arch:*) echo "$*" >> {log};; esac
        exec gcc ${{@/#\\/arch:*}} -O0
    """)
    script.chmod(0o755)
    command = sys.executable, "-c", AS_MSVC, "build_ext", "--inplace"
    sh(*command, cwd=source, NAUGHTS_BACKEND="cython", CC=str(script))
    flags = re.findall(r"(\w+)\.c .* /arch:(\w+)", log.read_text())
    assert flags == [("avx2", "AVX2"), ("avx512", "AVX512"), ("avx512vbmi", "AVX512")]
    env = {"PYTHONPATH": str(source / "src")}
    assert backend_of(sys.executable, **env).startswith("cython")


def test_a_compiler_with_no_vector_extensions(sh, build, backend_of):
    env = build(CC="tcc", LDSHARED="tcc -shared")
    assert backend_of(sys.executable, **env).startswith("cython baseline")
    assert sh(sys.executable, "-c", SETS, **env) == "plain\n"


def test_older_x86s(sh, build, backend_of):
    env = build() | {"NAUGHTS_SIMD": "avx512"}
    for cpu, sets in ("Nehalem", "ssse3 plain\n"), ("qemu64", "plain\n"):
        emulated = "qemu-x86_64", "-cpu", cpu, sys.executable
        assert backend_of(*emulated, **env).startswith("cython baseline")
        assert sh(*emulated, "-c", SETS, **env) == sets


def test_aarch64(sh, source, build, backend_of):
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
    assert sh(*emulated, "-c", SETS, **env) == "neon plain\n"
    kernels = source / "src/naughts/_native/simd.so"
    assert "\ttbl\t" in sh("aarch64-linux-gnu-objdump", "--disassemble", kernels)
