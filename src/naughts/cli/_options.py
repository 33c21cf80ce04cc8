"""The options that commands share, and the kinds of value that options take."""

import argparse
import math
import re
from fractions import Fraction
from functools import partial
from typing import Any

from naughts._match import Match
from naughts._quoting import quoted
from naughts._terminal.console import complain
from naughts._terminal.move_lists import parse_match
from naughts._terminal.parsing import InvalidInputError, parse_size
from naughts.cli._parser import Parser
from naughts.position import Position

LATEST = object()  # What --resume gives with no file.
GRID_OPTIONS = "size", "k", "position", "moves"


class CommandParser(Parser):
    """With the options that commands share."""

    def add(
        self, name: str, kind: Any, form: str, about: str, default: object = None
    ) -> None:
        """An option that takes a value. Its help ends with any default."""
        about += "" if default is None else f" (default {default})"
        self.add_argument(name, type=kind, default=default, metavar=form, help=about)

    def add_flag(self, name: str, about: str) -> None:
        self.add_argument(name, action="store_true", help=about)

    def add_number(self, name: str, about: str, default: int | None = None) -> None:
        self.add(name, whole_number, "N", about, default)

    def add_count(self, name: str, about: str, default: int | None = None) -> None:
        self.add(name, partial(whole_count, unit=name[2:]), "N", about, default)

    def add_seconds(self, name: str, about: str, default: float | None = None) -> None:
        self.add(name, seconds, "SECONDS", about, default)

    def add_position(self) -> None:
        sizes = "rows x columns, 3 to 64 a side, such as 4, 6x7 or gomoku"
        self.add("--size", str, "SIZE", sizes)
        self.add("--k", whole_number, "K", "how many in a row win (default 3)")
        self.add("--position", str, "TEXT", "where to start, such as XO-/-X-/---")
        self.add("--moves", str, "LIST", 'moves to play from there, such as "b2 a1 c3"')
        self.set_defaults(file=None)

    def add_json(self) -> None:
        self.add_flag("--json", "print one JSON object")

    def add_position_and_json(self) -> None:
        self.add_position()
        self.add_json()

    def add_game_and_json(self) -> None:
        self.add_argument("file", nargs="?", metavar="FILE", help="a saved game")
        self.add_position_and_json()

    def add_limit(self, usual_seconds: float, span: str) -> None:
        self.add_seconds("--think", f"the time {span}", usual_seconds)
        nodes = "positions to search in place of that time, so that a run repeats"
        self.add_count("--nodes", nodes)

    def add_sides(self, who: str, **settings: Any) -> None:
        for side in "xo":
            about = f"who plays {side.upper()}: {who}"
            self.add_argument(f"--{side}", metavar="WHO", help=about, **settings)


def position_from(options: argparse.Namespace) -> Position:
    return match_from(options).position


def match_from(options: argparse.Namespace) -> Match:
    if options.file is not None:
        from naughts._match.kept import find  # Most runs need neither.
        from naughts._terminal.records import read_record

        refuse_a_grid(options, "a FILE")
        match, notice = read_record(file := find(options.file)) or (file.read(), "")
        if notice:
            complain(notice)
        return match
    return _after_moves(options, _start(options))


def refuse_a_grid(options: argparse.Namespace, save: str) -> None:
    for name in GRID_OPTIONS:
        if getattr(options, name) is not None:
            raise ValueError(f"--{name} cannot go with {save}: a save has its grid")


def _after_moves(options: argparse.Namespace, start: Position) -> Match:
    try:
        return parse_match(options.moves or "", start)
    except InvalidInputError as error:
        has_grid = not (options.size is options.position is None)
        has_k = options.k is not None or "k" in (options.size or "").lower()
        if not has_grid and "There is no" in str(error):
            raise ValueError(f"{error} Set the grid, as with --size gomoku.") from None
        if not has_k and "already over" in str(error):
            advice = "With no k given, 3 in a row win: --k may be missing."
            raise ValueError(f"{error} {advice}") from None
        raise


def _start(options: argparse.Namespace) -> Position:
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


def whole_count(text: str, unit: str = "games") -> int:
    count = text.strip().lower()
    if re.fullmatch(r"\d{1,30}(_\d{1,30}){0,9}|\d{1,3}(,\d{3}){1,9}", count):
        return int(count.replace(",", ""))
    if re.fullmatch(r"\d{1,30}(\.\d{1,30})?e\+?\d{1,2}", count):
        exact = Fraction(count)  # A float would round 1.23456789012345678e17.
        if exact.denominator == 1:
            return int(exact)
    raise argparse.ArgumentTypeError(
        f"{quoted(text)} is not a whole number of {unit}, such as 1,000,000 or 1e9"
    )
