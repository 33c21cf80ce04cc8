"""The `naughts` command."""

import io
import os
import sys

from naughts.cli import _odds, _play, _simulate, _solve

__all__ = ["main"]

COMMANDS = {"simulate": _simulate, "odds": _odds, "solve": _solve}
INTERRUPTED = 130  # The shell's statuses for SIGINT and SIGPIPE.
PIPE_CLOSED = 141


def main() -> int:
    """Run the command in sys.argv, and return its exit status."""
    arguments = sys.argv[1:]
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            if arguments and arguments[0] in COMMANDS:
                COMMANDS[arguments[0]].run(arguments[1:])
            else:
                _play.run(arguments)
        finally:
            print(end="", flush=True)  # Meet a closed pipe here, not at exit.
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return 0
