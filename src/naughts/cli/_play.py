"""`naughts`: the menu game."""

import contextlib
import sys
from argparse import Namespace
from importlib import import_module
from random import Random

from naughts import __version__, _backend
from naughts._checks import integer_between
from naughts._match import HUMAN
from naughts._rebuild import HOW_TO_REBUILD
from naughts._seeds import key_of, seed_or_new
from naughts._terminal.console import complain, say
from naughts.cli._arguments import (
    add_position,
    add_sides,
    position_from,
    seconds,
    whole_number,
)
from naughts.cli._output import backend_name
from naughts.cli._parser import Parser
from naughts.game.menu import Menu
from naughts.position import MAX_SIDE, MIN_SIDE, Position
from naughts.strategies import DEFAULT_SECONDS, STRATEGIES, Engine

ABOUT = "Play noughts and crosses on any grid."


def add_to(parser: Parser) -> None:
    add_position(parser)
    add_sides(parser, HUMAN, *STRATEGIES)
    parser.add_argument(
        "--think",
        type=seconds,
        default=DEFAULT_SECONDS,
        metavar="SECONDS",
        help="the computer's time for a move or a hint (default 1)",
    )
    parser.add_argument(
        "--seed", type=whole_number, metavar="N", help="seed the machines' choices"
    )
    parser.add_argument(
        "--version", action="store_true", help="show the version and the backend"
    )
    parser.set_defaults(run=run)


def run(parser: Parser, options: Namespace) -> None:
    if options.version:
        say(f"naughts {__version__}, {backend_name()}")
        if _backend.FELL_BACK:
            complain(HOW_TO_REBUILD, wrap=False)
        return

    engine = Engine(options.think, Random(key_of(seed_or_new(options.seed))))
    menu = Menu({"X": options.x, "O": options.o}, engine, parser.prog)
    if options.position is not None:
        menu.resumed = position_from(parser, options)
    if options.size is not None:
        start = position_from(parser, options)
        menu.size = Position.empty(start.rows, start.cols, k=start.k)
    elif options.position is None and options.k is not None:
        with parser.checking():
            menu.default_k = integer_between(options.k, "k", MIN_SIDE, MAX_SIDE)

    if sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(ImportError):
            import_module("readline")  # Loading it gives input() its arrow keys.
    with contextlib.suppress(EOFError):
        menu.run()
