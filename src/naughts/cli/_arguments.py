"""The options that commands share, and the kinds of value that options take."""

import argparse
import math
import re
from fractions import Fraction

from naughts._checks import quoted
from naughts._terminal.parsing import parse_size
from naughts.cli._parser import Parser
from naughts.position import Position

LATEST = object()  # What --resume gives with no file.


def add_position(parser: Parser) -> None:
    parser.add_argument(
        "--size", help="rows x columns, 3 to 64 a side, such as 4, 6x7 or gomoku"
    )
    parser.add_argument(
        "--k", type=whole_number, help="how many in a row win (default 3)"
    )
    parser.add_argument(
        "--position", metavar="TEXT", help="where to start, such as XO-/-X-/---"
    )


def add_position_and_json(parser: Parser) -> None:
    add_position(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_sides(parser: Parser, *names: str) -> None:
    """--x and --o, whose default is the first of the names."""
    listed = f"{names[0]} (default), {', '.join(names[1:-1])} or {names[-1]}"
    for side in "xo":
        parser.add_argument(
            f"--{side}",
            type=lambda text: text.strip().lower(),
            choices=names,
            default=names[0],
            metavar="WHO",
            help=f"who plays {side.upper()}: {listed}",
        )


def position_from(parser: Parser, options: argparse.Namespace) -> Position:
    with parser.checking():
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
    form = r"(\d{1,20}\.?\d{0,20}|\.\d{1,20})([eE][-+]?\d{1,3})?"
    if not re.fullmatch(form, text.strip()) or math.isinf(float(text.strip())):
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
