"""`naughts`: the menu game, or the full-screen one."""

from argparse import Namespace

from naughts import __version__, _backend
from naughts._match import PLAYERS
from naughts._rebuild import HOW_TO_REBUILD
from naughts._terminal.console import complain, say
from naughts.cli._options import LATEST, CommandParser
from naughts.cli._output import backend_name
from naughts.strategies import LADDER, NAMES, name_of

ABOUT = "Play noughts and crosses on any grid."


def add_to(parser: CommandParser) -> None:
    parser.add_flag("--full-screen", "play with the mouse or arrow keys")
    parser.add_position()
    who = f"human (default), {', '.join(NAMES)}, or a level from 1 to {len(LADDER)}"
    parser.add_sides(who, type=name_of, choices=PLAYERS)
    parser.add_seconds(
        "--think", "the computer's time for a move or a hint (default 1)"
    )
    parser.add_number("--seed", "seed the machines' choices")
    parser.add("--save", str, "FILE", "keep the game in this file as it goes")
    parser.add_argument(
        "--resume",
        nargs="?",
        const=LATEST,
        metavar="FILE",
        help="go on with a saved game (default: the latest unfinished one)",
    )
    parser.add_flag("--version", "show the version and the backend")


def run(options: Namespace) -> None:
    if options.version:
        say(f"naughts {__version__}, {backend_name()}")
        if _backend.FELL_BACK:
            complain(HOW_TO_REBUILD, wrap=False)
        return

    from naughts.cli._launch import launch  # The other commands need none of it.

    launch(options)
