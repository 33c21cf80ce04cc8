"""Run pytest on Windows Python, under Wine: python tests/builds/wine.py [ARGUMENT ...]

It builds a Windows wheel of the backend that NAUGHTS_BACKEND names, and installs that
in a new virtual environment. WINDOWS_PYTHON_PREFIX holds a Python of this version.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import tomllib

from conftest import ROOT, copy_project

PYTHON = Path(os.environ["WINDOWS_PYTHON_PREFIX"])
VERSION = "{}{}".format(*sys.version_info)
ZIG = f"{sys.executable} -m ziglang cc -target x86_64-windows-gnu"
CROSS_COMPILE = {
    "CC": f"{ZIG} -DMS_WIN64 -I{PYTHON}/include",
    "LDSHARED": f"{ZIG} -shared -L{PYTHON}/libs -lpython{VERSION}",
    "SETUPTOOLS_EXT_SUFFIX": f".cp{VERSION}-win_amd64.pyd",
    "_PYTHON_HOST_PLATFORM": "win-amd64",
}
NUMPY = "numpy<2"  # Later ones call a function that Wine 8 lacks.


def wheel_in(folder):
    source = copy_project(folder / "source")
    command = sys.executable, "-m", "build", "--wheel", "--no-isolation", "--quiet"
    subprocess.run(command, cwd=source, env=os.environ | CROSS_COMPILE, check=True)
    return next(source.glob("dist/*.whl"))


def wine(*command):
    """Under Wine, Python cannot start with a file as a standard stream."""
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(
        ["wine", *command], bufsize=0, cwd=ROOT, stderr=subprocess.STDOUT, **pipes
    ) as process:
        process.stdin.close()
        with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as output:
            shutil.copyfileobj(process.stdout, output)
    if process.returncode:
        sys.exit(process.returncode)


def main(folder):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    tools, python = project["dependency-groups"]["test"], folder / "Scripts/python.exe"
    wheel = wheel_in(folder)
    wine(PYTHON / "python.exe", "-m", "venv", folder)
    wine(python, "-m", "pip", "install", "--quiet", wheel, NUMPY, *tools)
    wine(python, "tests/builds/fingerprint.py")
    wine(python, "-m", "pytest", "-p", "no:cacheprovider", *sys.argv[1:])


if __name__ == "__main__":
    with TemporaryDirectory() as folder, TemporaryDirectory() as prefix:
        os.environ.update(WINEPREFIX=prefix, WINEDEBUG="-all")
        # Wine's services start here and stay, or they would hold a later pipe open.
        subprocess.run(["wineserver", "--persistent"], check=True)
        try:
            as_windows_10 = "winecfg", "-v", "win10"
            subprocess.run(as_windows_10, stderr=subprocess.DEVNULL, check=True)
            main(Path(folder))
        finally:
            subprocess.run(["wineserver", "--kill"])
