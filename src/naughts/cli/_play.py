"""`naughts`: the menu game."""

import contextlib
import sys
from importlib import import_module, metadata
from random import Random

from naughts import _backend
from naughts._checks import integer_between
from naughts._grid import MAX_SIDE, MIN_SIDE
from naughts._rebuild import HOW_TO_REBUILD
from naughts._seeds import key_of, seed_or_new
from naughts.cli._arguments import Parser, program, seconds, whole_number
from naughts.cli._output import backend_name
from naughts.game import Player
from naughts.game._machines import MACHINES, Brain
from naughts.game._menu import Menu
from naughts.position import Position

OTHER_COMMANDS = """\
other commands, each with its own --help:
  naughts simulate GAMES  play random games and count the results
  naughts odds            the exact odds of random play
  naughts solve           the result of perfect play"""


def run(arguments: list[str]) -> None:
    parser = Parser("", "Play noughts and crosses on any grid.", OTHER_COMMANDS)
    for side in "xo":
        parser.add_argument(
            f"--{side}",
            type=lambda text: text.strip().lower(),
            choices=("human", *MACHINES),
            default="human",
            metavar="WHO",
            help=f"who plays {side.upper()}: human (default), random or computer",
        )
    parser.add_argument(
        "--think",
        type=seconds,
        default=Brain.seconds,
        metavar="SECONDS",
        help="the computer's time for a move or a hint (default 1)",
    )
    parser.add_argument(
        "--seed", type=whole_number, metavar="N", help="seed the machines' choices"
    )
    parser.add_argument(
        "--version", action="store_true", help="show the version and the backend"
    )
    options = parser.read(arguments)
    if options.version:
        print(f"naughts {metadata.version('naughts')}, {backend_name()}")
        if _backend.FELL_BACK:
            print(HOW_TO_REBUILD, file=sys.stderr)
        return

    brain = Brain(options.think, Random(key_of(seed_or_new(options.seed))))
    players = _player("X", options.x, brain), _player("O", options.o, brain)
    menu = Menu(players, brain, program())
    if options.position is not None:
        menu.resumed = parser.position(options)
    if options.size is not None:
        start = parser.position(options)
        menu.size = Position.empty(start.rows, start.cols, k=start.k)
    elif options.position is None and options.k is not None:
        with parser.checking():
            menu.default_k = integer_between(options.k, "k", MIN_SIDE, MAX_SIDE)

    if sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(ImportError):
            import_module("readline")  # Loading it gives input() its arrow keys.
    with contextlib.suppress(EOFError):
        menu.run()


def _player(symbol: str, who: str, brain: Brain) -> Player:
    return Player(symbol) if who == "human" else MACHINES[who](symbol, brain)
