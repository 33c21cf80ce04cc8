"""argparse, with errors of one plain line."""

import argparse
import os
import re
import sys
from typing import Any, NoReturn

from naughts._backend import BAD_ARGUMENT
from naughts._quoting import printable, quoted
from naughts._terminal.console import complain

_EACH_END = 200
_MOVES = re.compile(r"([a-zA-Z]\d+,?)+")  # Several that are not in quotes are one list.


def program() -> str:
    """Our name in messages."""
    as_module = os.path.basename(sys.argv[0]) == "__main__.py"
    return "python -m naughts" if as_module else "naughts"


class Parser(argparse.ArgumentParser):
    """The options that it reads include `parser`: itself, or that of the command."""

    def __init__(self, prog: str, **settings: Any) -> None:
        super().__init__(prog, allow_abbrev=False, **settings)
        self.set_defaults(parser=self)

    def error(self, message: str) -> NoReturn:
        if len(message) > 2 * _EACH_END:  # Both ends, since a cause follows a path.
            message = f"{message[:_EACH_END]}...{message[-_EACH_END:]}"
        complain(f"{self.prog}: error: {printable(message)}", wrap=False)
        self.exit(BAD_ARGUMENT)

    def read(self, arguments: list[str]) -> argparse.Namespace:
        words, joined = iter(arguments), list[str]()
        for word in words:
            # Joined by =, a position that begins with a blank is not an option.
            if word == "--position" and (text := next(words, None)) is not None:
                word = f"--position={text}"
            if word.startswith("--") and word.partition("=")[2] == "--":
                self.error(f"{quoted(word)} has no value")  # argparse would drop it.
            is_in_list = joined[-2:-1] == ["--moves"] and _MOVES.fullmatch(word)
            joined.append(f"{joined.pop()} {word}" if is_in_list else word)
        options = self.parse_args(joined)
        if options.command not in (None, *arguments[:1]):  # Or options would be lost.
            self.error(f"put {options.command} first, and its options after it")
        return options
