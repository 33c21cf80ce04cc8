"""`naughts`: the menu game, or the full-screen one."""

from argparse import Namespace

from naughts import __version__, _backend
from naughts._match import PLAYERS
from naughts._rebuild import HOW_TO_REBUILD
from naughts._terminal.console import complain, say
from naughts.cli._options import LATEST, add_position, add_seed, add_sides, seconds
from naughts.cli._output import backend_name
from naughts.cli._parser import Parser
from naughts.strategies import LADDER, NAMES, name_of

ABOUT = "Play noughts and crosses on any grid."


def add_to(parser: Parser) -> None:
    parser.add_argument(
        "--full-screen", action="store_true", help="play with the mouse or arrow keys"
    )
    add_position(parser)
    who = f"human (default), {', '.join(NAMES)}, or a level from 1 to {len(LADDER)}"
    add_sides(parser, who, type=name_of, choices=PLAYERS)
    parser.add_argument(
        "--think",
        type=seconds,
        metavar="SECONDS",
        help="the computer's time for a move or a hint (default 1)",
    )
    add_seed(parser, "seed the machines' choices")
    parser.add_argument(
        "--save", metavar="FILE", help="keep the game in this file as it goes"
    )
    parser.add_argument(
        "--resume",
        nargs="?",
        const=LATEST,
        metavar="FILE",
        help="go on with a saved game (default: the latest unfinished one)",
    )
    parser.add_argument(
        "--version", action="store_true", help="show the version and the backend"
    )


def run(parser: Parser, options: Namespace) -> None:
    if options.version:
        say(f"naughts {__version__}, {backend_name()}")
        if _backend.FELL_BACK:
            complain(HOW_TO_REBUILD, wrap=False)
        return

    from naughts.cli._launch import launch  # The other commands need none of it.

    launch(parser, options)
