"""What the commands share: one-line errors, and the options that give a position."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NoReturn

from naughts._checks import quoted
from naughts.game._parsing import parse_size
from naughts.position import Position


def program() -> str:
    """How the user starts us; `naughts` itself may not be on their PATH."""
    as_module = os.path.basename(sys.argv[0]) == "__main__.py"
    return "python -m naughts" if as_module else "naughts"


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str = "") -> None:
        super().__init__(
            f"{program()} {command}".strip(),
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.add_argument(
            "--size", help="rows x columns, 3 to 64 a side, such as 4 or 6x7"
        )
        self.add_argument(
            "--k", type=whole_number, help="how many in a row win (default 3)"
        )
        self.add_argument(
            "--position", metavar="TEXT", help="where to start, such as XO-/-X-/---"
        )
        if command:
            self.add_argument(
                "--json", action="store_true", help="print one JSON object"
            )

    def error(self, message: str) -> NoReturn:
        plain = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message[:300])
        self.exit(2, f"{self.prog}: error: {plain}\n")

    def read(self, arguments: list[str]) -> argparse.Namespace:
        words, joined = iter(arguments), []
        for word in words:
            # Joined by =, a position that begins with a blank is not an option.
            if word == "--position" and (text := next(words, None)) is not None:
                word = f"--position={text}"
            if word.startswith("--") and word.partition("=")[2] == "--":
                self.error(f"{quoted(word)} has no value")  # argparse would drop it.
            joined.append(word)
        return self.parse_args(joined)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Report the library's ValueError as a bad argument."""
        try:
            yield
        except ValueError as error:
            self.error(str(error))

    def position(self, options: argparse.Namespace) -> Position:
        with self.checking():
            return _position(options)


def _position(options: argparse.Namespace) -> Position:
    k = 3 if options.k is None else options.k
    if options.size is None:
        if options.position is None:
            return Position.empty(k=k)
        return Position.parse(options.position, k=k)

    size = parse_size(options.size, k)
    if options.k not in (None, size.k):
        raise ValueError(f"--size says k={size.k}, but --k says {options.k}")
    if options.position is None:
        return size
    position = Position.parse(options.position, k=size.k)
    if (position.rows, position.cols) != (size.rows, size.cols):
        raise ValueError(
            f"--position is {position.rows}x{position.cols}, "
            f"but --size says {size.rows}x{size.cols}"
        )
    return position


def whole_number(text: str) -> int:
    if not re.fullmatch(r"-?\d{1,100}", text.strip()):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number")
    return int(text.strip())


def seconds(text: str) -> float:
    if not re.fullmatch(
        r"(\d{1,9}\.?\d{0,20}|\.\d{1,20})([eE]-?\d{1,2})?", text.strip()
    ):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds")
    return float(text.strip())


def game_count(text: str) -> int:
    count = text.strip().lower()
    if re.fullmatch(r"\d{1,30}(_\d{1,30}){0,9}|\d{1,3}(,\d{3}){1,9}", count):
        return int(count.replace(",", ""))
    if re.fullmatch(r"\d{1,30}(\.\d{1,30})?e\+?\d{1,2}", count):
        exact = Fraction(count)  # A float would round 1.23456789012345678e17.
        if exact.denominator == 1:
            return int(exact)
    raise argparse.ArgumentTypeError(
        f"{quoted(text)} is not a whole number of games, such as 1,000,000 or 1e9"
    )
