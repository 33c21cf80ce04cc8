"""Every way to install, each into a new environment."""

import os
import re
import sys
import tarfile
from platform import machine

import pytest

# On Windows, setuptools then looks for its compiler only on the PATH.
NO_COMPILER = {"CC": "false", "DISTUTILS_USE_SDK": "1"}
QUICK_COMPILER = {"CC": "tcc", "LDSHARED": "tcc -shared"}


@pytest.fixture
def scripts(sh, tmp_path):
    sh(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")


@pytest.fixture
def install(sh, scripts, backend_of):
    """Install, try the library, the game and the commands, and return the backend."""

    def install(*arguments, **env):
        pip = scripts / "pip"
        sh(pip, "uninstall", "--yes", "naughts")
        sh(pip, "install", "--no-cache-dir", *arguments, **env)
        game = "1\n\n1\n4\n2\n5\n3\n2\n"
        assert "X wins!" in sh(scripts / "naughts", stdin=game)
        assert "X wins!" in sh(scripts / "python", "-m", "naughts", stdin=game)
        assert "737/1260" in sh(scripts / "naughts", "odds")
        assert "a draw" in sh(scripts / "naughts", "solve")
        backend = backend_of(scripts / "python")
        warned = "slow pure Python" in sh(scripts / "naughts", "simulate", "10")
        assert warned == ("the compile failed" in backend)
        return backend

    return install


def extensions_in(folder):
    return [path for path in folder.rglob("*.so") if path.parent.name == "_native"]


def test_an_sdist_makes_a_manylinux_wheel_that_needs_no_compiler(
    sh, source, scripts, install, tmp_path
):
    sh(sys.executable, "-m", "build", cwd=source)  # It builds the wheel from the sdist.
    with tarfile.open(*source.glob("dist/*.tar.gz")) as archive:
        in_c = [name for name in archive.getnames() if name.endswith(".c")]
    assert all("/pyx/simd/" in name for name in in_c)  # None that Cython made.

    repair = "-m", "auditwheel", "repair", "--plat", f"manylinux_2_17_{machine()}"
    sh(sys.executable, *repair, *source.glob("dist/*.whl"), cwd=source)
    (wheel,) = source.glob("wheelhouse/*manylinux*.whl")
    assert install("--only-binary=:all:", wheel, PATH=str(scripts)).startswith("cython")
    (package,) = (tmp_path / "venv").glob("lib/*/site-packages/naughts")
    assert (package / "py.typed").exists()
    assert len([*source.glob("pyx/*/*.pyx")]) == len(extensions_in(package))


@pytest.fixture
def git_url(sh, source):
    """It names a commit, so installers may cache what they build from it."""
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for command in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        sh(*git, *command, cwd=source)
    return f"git+{source.as_uri()}@{sh(*git, 'rev-parse', 'HEAD', cwd=source).strip()}"


def test_with_no_compiler(source, install):
    assert install(source, **NO_COMPILER).startswith("python None the compile failed")


@pytest.mark.parametrize("installer", ["pip", "uv pip"])
def test_the_advice_gets_past_a_cached_pure_wheel(
    sh, scripts, backend_of, git_url, tmp_path, installer
):
    def run(command, **env):
        words = [named if w == "SOURCE" else w for w in command.split()]
        return sh(*words, **activated, **env)

    named = f"{git_url}#egg=naughts"  # pip looks in its cache only by name.
    activated = {
        "VIRTUAL_ENV": str(scripts.parent),
        "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}",
        "PIP_CACHE_DIR": str(tmp_path / "pip cache"),
        "UV_CACHE_DIR": str(tmp_path / "uv cache"),
    }
    log = run(f"{installer} install --verbose SOURCE", **NO_COMPILER)
    run("pip uninstall --yes naughts")
    run(f"{installer} install SOURCE", NAUGHTS_BACKEND="cython")
    assert backend_of(scripts / "python").startswith("python None the compile failed")

    message = run("naughts simulate 10")
    (advice,) = re.findall(rf"^ +({installer} install .+)", message, re.MULTILINE)
    assert advice in log
    run(advice, **QUICK_COMPILER)
    assert backend_of(scripts / "python").startswith("cython")


@pytest.mark.parametrize("mode", [[], ["--editable"]], ids=["plain", "editable"])
@pytest.mark.parametrize(
    ("env", "reason"),
    [
        (NO_COMPILER, "the compile failed at install"),
        ({"NAUGHTS_BACKEND": "python"}, "NAUGHTS_BACKEND=python was set at install"),
    ],
    ids=["no compiler", "on request"],
)
def test_a_leftover_build_stays_out_of_a_pure_install(
    source, install, tmp_path, mode, env, reason
):
    assert install(*mode, source, **QUICK_COMPILER).startswith("cython")
    assert install(*mode, source, **env).startswith(f"python None {reason}")
    assert not extensions_in(tmp_path / "venv") + extensions_in(source / "src")


def test_a_compile_that_fails_half_way_leaves_nothing(source, install, tmp_path):
    with (source / "pyx/core/lines.pxi").open("a") as kernel:
        kernel.write('\ncdef extern from "missing.h":\n    pass\n')
    backend = install(source, **QUICK_COMPILER)
    assert backend.startswith("python None the compile failed")
    assert not extensions_in(tmp_path / "venv")


@pytest.mark.parametrize(
    ("backend", "cause"), [("cython", "false"), ("fast", "auto, cython and python")]
)
def test_installs_that_must_fail(sh, source, scripts, backend, cause):
    pip = scripts / "pip", "install", source
    assert cause in sh(*pip, fails=True, **NO_COMPILER, NAUGHTS_BACKEND=backend)


def test_pypy_gets_pure_python_and_no_advice_to_compile(sh, source, install):
    """CPython stands in for it."""
    setup = source / "setup.py"
    pretence = "import platform; platform.python_implementation = lambda: 'PyPy'\n"
    setup.write_text(pretence + setup.read_text())
    reason = "the kernels compile only for CPython, not PyPy"
    assert install(source) == f"python None {reason}\n"
    assert reason in sh(sys.executable, setup, fails=True, NAUGHTS_BACKEND="cython")
