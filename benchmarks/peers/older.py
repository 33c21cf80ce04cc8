"""An older naughts, built from this clone's history."""

import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

CLONE = Path(__file__).parents[2]


@cache
def installed(commit: str) -> tempfile.TemporaryDirectory:
    folder, url = tempfile.TemporaryDirectory(), f"git+{CLONE.as_uri()}@{commit}"
    pip = sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"
    subprocess.run([*pip, "--target", folder.name, url], check=True)
    return folder
