import inspect
import math
import os
import random
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import psutil
import pytest

from naughts import Position, _pure, batched
from naughts.game import Board

SHAPES = [
    (3, 3, 3), (3, 4, 3), (4, 3, 4), (3, 7, 5), (7, 3, 5), (6, 7, 4), (8, 8, 5),
    (5, 13, 4), (3, 64, 4), (64, 3, 4), (17, 17, 5),
]  # fmt: skip
PATIENCE = 60  # Seconds to wait for an event before calling it a hang.
ON_WINDOWS = os.name == "nt"
# Python can run Windows's form of it too, since that ends with a zip archive.
SCRIPT = Path(sysconfig.get_path("scripts"), "naughts" + ".exe" * ON_WINDOWS)
CLEAR_SCREEN = "\x9b2J" if ON_WINDOWS else "\x1b[2J"  # As a file's name can hold it.
MIRRORS = dict(inspect.getmembers(_pure, inspect.ismodule))

needs_links = pytest.mark.skipif(ON_WINDOWS, reason="symbolic links need a privilege")
either_board = pytest.mark.parametrize(
    "new_board", [Board, lambda: ["-"] * 9], ids=["Board", "list"]
)


def needs(thing):
    """Skip a test on Windows, which lacks that."""
    return pytest.mark.skipif(ON_WINDOWS, reason=f"Windows has no {thing}")


def twin_of(kernel, backend):
    """The module with that name, from "python" or "cython"."""
    if backend == "cython":
        return import_module(f"naughts._native.{kernel}")
    return MIRRORS[kernel]


def marks_on(board):
    return "".join(board) if isinstance(board, list) else board.position.marks


def assert_near(count, games, chance):
    sigma = math.sqrt(games * chance * (1 - chance))
    assert abs(count - games * chance) <= 4.5 * sigma


def first_cell(position):
    """A strategy that pickles."""
    return position.open_slots()[0]


@batched
def first_cells(boards):
    return (boards.reshape(len(boards), -1) == 0).argmax(axis=1)


def outcome(function, *args, **kwargs):
    """What a call returns or raises, in a form that can be compared."""
    try:
        return function(*args, **kwargs)
    except (TypeError, ValueError) as error:
        return type(error), str(error)


def python(*args, stdin=b"", cwd=None, **env):
    """Run a new interpreter to its end, with extra environment variables."""
    done = subprocess.run(
        [sys.executable, *args],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | env,
        timeout=120,
    )
    done.stdout, done.stderr = (
        output.decode().replace(os.linesep, "\n")
        for output in (done.stdout, done.stderr)
    )
    return done


def wait_until(condition):
    """Poll for an event. The deadline is there only to turn a hang into a failure."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def cpu_seconds(pid):
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


@contextmanager
def running(script):
    """On Windows it has a console of its own, since Ctrl-C goes to a whole one."""
    hearing = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with subprocess.Popen(
        [sys.executable, "-c", f"{hearing}\n{script}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW if ON_WINDOWS else 0,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def press_ctrl_c(pid):
    if ON_WINDOWS:
        script = (
            "import ctypes; system = ctypes.windll.kernel32; system.FreeConsole()\n"
            f"system.AttachConsole({pid}); system.SetConsoleCtrlHandler(None, True)\n"
            "system.GenerateConsoleCtrlEvent(0, 0)"
        )
        python("-c", script)
    else:
        os.kill(pid, signal.SIGINT)


def wait_until_busy(pid):
    """Return once the process has worked for longer than any setting up takes."""
    start = cpu_seconds(pid)
    wait_until(lambda: cpu_seconds(pid) > start + 0.2)


def interrupt(statement):
    """Repeat a statement until Ctrl-C, which must end it soon; return the traceback.

    "Soon" is in CPU time, which other work on the machine does not stretch.
    """
    script = (
        "import atexit, os, time, naughts\n"
        "atexit.register(lambda: print(time.process_time()))\n"  # After any thread.
        "print(os.getpid(), flush=True)\n"  # On Windows, a venv starts it as a child.
        f"while True: {statement}"
    )
    with running(script) as process:
        wait_until_busy(pid := int(process.stdout.readline()))
        pressed = cpu_seconds(pid)
        press_ctrl_c(pid)
        stopped, traceback = process.communicate(timeout=PATIENCE)
    assert traceback.endswith("KeyboardInterrupt\n"), traceback
    assert float(stopped) - pressed < 2
    return traceback


def random_position(rows, cols, k, moves):
    """An unfinished position, that many random moves in or as near as can be."""
    position = Position.empty(rows, cols, k=k)
    for cell in random.sample(range(rows * cols), rows * cols):
        if moves and (after := position.play(cell)).winner() == "-":
            position, moves = after, moves - 1
    return position
