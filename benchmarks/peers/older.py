"""An older naughts, built from this clone's history, and run in its own process."""

import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.measure import Job, Timed

NAME, COMMIT = "naughts 0.2.0", "b8d56d4"
CLONE = Path(__file__).parents[2]
SERVER = """
import sys, timeit, numpy, naughts
assert (naughts.__version__, naughts.backend_info().name) == ("0.2.0", "cython")
timer = timeit.Timer(sys.argv[1], globals=(names := vars(naughts) | {"numpy": numpy}))
exec(sys.argv[2], names)
for line in sys.stdin:
    print(timer.timeit(int(line)), flush=True)
"""


@cache
def installed(commit: str) -> tempfile.TemporaryDirectory:
    folder, url = tempfile.TemporaryDirectory(), f"git+{CLONE.as_uri()}@{commit}"
    pip = sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"
    subprocess.run([*pip, "--target", folder.name, url], check=True)
    return folder


def repeats(statement: str, setup: str) -> Job:
    """The process ends with this one, when its input closes."""
    command, pipe = [sys.executable, "-c", SERVER, statement, setup], subprocess.PIPE
    server = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, cwd=installed(COMMIT).name
    )

    def repeat(n: int) -> Timed:
        print(n, file=server.stdin, flush=True)
        return Timed(float(server.stdout.readline()))

    return repeat
