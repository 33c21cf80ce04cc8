import os
import random
import signal
import subprocess
import sys
import time

from naughts import Position

MIRRORED = ["lines", "odds", "search", "simulation", "tactics"]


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
        env=os.environ | env,
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def interrupt(statement, after=0.5, setup=""):
    """Press Ctrl-C during an endless statement; return the seconds that it ran on."""
    script = (
        "import signal, naughts\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"{setup}\n"
        "print(flush=True)\n"
        f"try: {statement}\n"
        "except KeyboardInterrupt: print('stopped', flush=True)"
    )
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            time.sleep(after)
            process.send_signal(signal.SIGINT)
            pressed = time.monotonic()
            output, _ = process.communicate(timeout=20)
        finally:
            process.kill()
    assert output == "stopped\n"
    return time.monotonic() - pressed


def marks_of(position):
    return str(position).replace("/", "")


def random_position(rows, cols, k, moves):
    """An unfinished position, that many random moves in or as near as can be."""
    position = Position.empty(rows, cols, k=k)
    for cell in random.sample(range(rows * cols), rows * cols):
        if moves and (after := position.play(cell)).winner() == "-":
            position, moves = after, moves - 1
    return position
