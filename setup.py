"""Compile the kernels in pyx/, or install pure Python and record why."""

import os
import platform
import runpy
import shutil
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

BACKEND = os.environ.get("NAUGHTS_BACKEND") or "auto"
if BACKEND not in ("auto", "cython", "python"):
    raise SystemExit(
        f"NAUGHTS_BACKEND is {BACKEND!a}; the valid values are auto, cython and python"
    )

WHY_PURE = None
if BACKEND == "python":
    WHY_PURE = "NAUGHTS_BACKEND=python was set at install"
elif (python := platform.python_implementation()) != "CPython":
    WHY_PURE = f"the kernels compile only for CPython, not {python}"
    if BACKEND == "cython":
        raise SystemExit(f"NAUGHTS_BACKEND is cython, but {WHY_PURE}")

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "autotestdict": False,
    "freethreading_compatible": True,
}
# Microsoft's compiler has no targets for single functions. Without a flag for the whole
# file, it would give the plain loops in these instruction sets only SSE2.
MSVC_ARCHES = {"avx2": "AVX2", "avx512": "AVX512", "avx512vbmi": "AVX512"}


def clear_native(root, note=None, reason=None):
    """Remove this Python's extensions under root; leave _rebuild.py a note of why."""
    native = Path(root, "naughts", "_native")
    for pattern in ("*" + sysconfig.get_config_var("EXT_SUFFIX"), "not-*.txt"):
        for path in native.glob(pattern):
            path.unlink()
    if note:
        native.mkdir(parents=True, exist_ok=True)
        (native / note).write_text(reason, encoding="utf-8", errors="replace")


class BuildPure(build_py):
    """Keep an earlier build out of an install that is to be pure Python."""

    def run(self):
        super().run()
        root = "src" if self.editable_mode else self.build_lib
        clear_native(root, "not-wanted.txt", WHY_PURE)


class BuildKernels(build_ext):
    """Build every extension or none."""

    def run(self):
        # Read first: a failed run leaves `inplace` switched off.
        roots = [self.build_lib, "src"] if self.inplace else [self.build_lib]
        self.force = self.parallel = True
        for root in roots:
            clear_native(root)
        try:
            super().run()
        except Exception as error:  # Compilers fail in too many ways to list.
            reason = f"the compile failed at install: {error}"
            for root in roots:
                clear_native(root, "not-built.txt", reason)
            if BACKEND == "cython":
                raise
            self.extensions = []
            advice = runpy.run_path("src/naughts/_rebuild.py")["HOW_TO_REBUILD"]
            self.warn(f"installing naughts in pure Python, because {reason}\n{advice}")

    def build_extensions(self):
        from Cython.Build import cythonize

        # With no compiler, fail now, and not after Cython's quarter of a minute.
        self.compiler.compile(["pyx/simd/detect.c"], output_dir=self.build_temp)
        # Cython learns which module holds a class from the path of its declaration.
        declared = Path(self.build_temp, "declared")
        (declared / "naughts/_native").mkdir(parents=True, exist_ok=True)
        shutil.copy("pyx/core/core.pxd", declared / "naughts/_native")
        translated = cythonize(
            self.extensions,
            build_dir=self.build_temp,
            include_path=["pyx", str(declared)],
            compiler_directives=DIRECTIVES,
            force=True,
        )
        for extension, in_c in zip(self.extensions, translated, strict=True):
            extension.sources = in_c.sources
            if self.compiler.compiler_type != "msvc":
                # Many Pythons pass -O2, at which gcc hardly vectorises.
                extension.extra_compile_args = ["-O3"]
            elif self.plat_name == "win-amd64":
                self.compile_sets_apart(extension)
        super().build_extensions()

    def compile_sets_apart(self, extension):
        for source in list(extension.sources):
            if arch := MSVC_ARCHES.get(Path(source).stem):
                extension.sources.remove(source)
                extension.extra_objects += self.compiler.compile(
                    [source], self.build_temp, extra_postargs=[f"/arch:{arch}"]
                )


def extension_from(pyx):
    paths = [source.as_posix() for source in (pyx, *sorted(pyx.parent.rglob("*.c")))]
    return Extension(f"naughts._native.{pyx.stem}", paths, include_dirs=["pyx"])


if WHY_PURE:
    setup(cmdclass={"build_py": BuildPure})
else:
    setup(
        cmdclass={"build_ext": BuildKernels},
        ext_modules=[
            extension_from(pyx) for pyx in sorted(Path("pyx").glob("*/*.pyx"))
        ],
    )
