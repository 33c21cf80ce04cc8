"""These tests build the project afresh, so each needs its own tox environment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FINGERPRINT = Path(__file__).with_name("fingerprint.py")
PROJECT = ["pyx", "src", "MANIFEST.in", "pyproject.toml", "README.md", "setup.py"]


@pytest.fixture(scope="session")
def sh(tmp_path_factory):
    """Run a command outside the checkout; return its output, with stderr last."""
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    clean = {k: v for k, v in os.environ.items() if not k.startswith("NAUGHTS_")}

    def sh(*command, cwd=elsewhere, stdin="", fails=False, **env):
        done = subprocess.run(
            command,
            cwd=cwd,
            env=clean | {"PYTHONIOENCODING": "utf-8"} | env,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stdout + done.stderr

    return sh


def copy_project(copy):
    """With nothing built."""
    built = shutil.ignore_patterns(
        "*.so", "*.pyd", "*.txt", "*.egg-info", "__pycache__"
    )
    for name in PROJECT:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy / name, ignore=built)
        else:
            shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture
def source(tmp_path):
    return copy_project(tmp_path / "source")


@pytest.fixture
def build(sh, source):
    """Build in place, and return the environment that imports that build."""

    def build(**env):
        command = sys.executable, "setup.py", "build_ext", "--inplace", "--parallel=2"
        output = sh(*command, cwd=source, NAUGHTS_BACKEND="cython", **env)
        assert "warning" not in output.lower()
        return {"PYTHONPATH": str(source / "src"), "NAUGHTS_BACKEND": "cython"}

    return build


@pytest.fixture(scope="session")
def backend_of(sh):
    """Check that a Python gives the known results; return its backend."""
    return lambda *python, **env: sh(*python, FINGERPRINT, **env)
