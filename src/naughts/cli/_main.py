"""Reading the command line, and ending with the right status."""

import errno
import io
import os
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TextIO

from naughts._terminal.console import complain
from naughts.cli import _play
from naughts.cli._options import CommandParser
from naughts.cli._parser import program

_COMMANDS = "simulate compare odds solve analyse best review games engine check"
SYSTEM_FAILED = 3
INTERRUPTED = 130  # The shell's statuses for SIGINT and SIGPIPE.
PIPE_CLOSED = 141


def main(*words: str) -> int:
    """Run the command in these words and sys.argv, and return its exit status."""
    _prepare_streams()
    try:
        try:
            _run(_parser().read([*words, *sys.argv[1:]]))
        finally:
            print(end="", flush=True)  # Meet a closed pipe here, not at exit.
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        return _fail("out of memory")
    except OSError as error:
        _discard(sys.stdout)
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        return _fail(error.strerror or str(error))
    return 0


pbrain = partial(main, "engine")  # For a GUI, which can pass no arguments.


def _run(options: Namespace) -> None:
    try:
        options.run(options)
    except ValueError as error:  # That is how the library refuses what it is given.
        options.parser.error(str(error))


def _parser() -> CommandParser:
    parser = CommandParser(program(), description=_play.ABOUT)
    _play.add_to(parser)
    parser.set_defaults(run=_play.run)
    commands = parser.add_subparsers(
        title="commands, each with its own --help", dest="command", metavar="COMMAND"
    )
    forms = ["%(prog)s [OPTION ...]"]
    for name in _COMMANDS.split():
        command = import_module(f"naughts.cli._{name}")
        about = command.ABOUT
        command.add_to(own := commands.add_parser(name, help=about, description=about))
        own.set_defaults(run=command.run)
        forms.append(f"%(prog)s {command.FORM} [OPTION ...]")
    parser.usage = "\n       ".join(forms)
    return parser


def _prepare_streams() -> None:
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="backslashreplace", newline=None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument, as it does a file's bad name."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and is_invalid)


def _discard(stream: TextIO) -> None:
    """Drop what it could not write, which Python would try again at exit."""
    with suppress(OSError), open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def _fail(cause: str) -> int:
    try:
        complain(f"{program()}: error: {cause}")
    except OSError:
        _discard(sys.stderr)
    return SYSTEM_FAILED
