"""`naughts`: the menu game, or the full-screen one."""

import contextlib
import sys
from argparse import Namespace
from importlib import import_module

from naughts import __version__, _backend
from naughts._match import PLAYERS
from naughts._match.plan import Plan
from naughts._rebuild import HOW_TO_REBUILD
from naughts._terminal.console import Screen, complain, is_terminal, say
from naughts.cli._arguments import add_position, add_sides, seconds, whole_number
from naughts.cli._output import backend_name
from naughts.cli._parser import Parser
from naughts.cli._plan import LATEST, plan_from
from naughts.game.menu import Menu

ABOUT = "Play noughts and crosses on any grid."


def add_to(parser: Parser) -> None:
    parser.add_argument(
        "--full-screen", action="store_true", help="play with the mouse or arrow keys"
    )
    add_position(parser)
    add_sides(parser, *PLAYERS)
    parser.add_argument(
        "--think",
        type=seconds,
        metavar="SECONDS",
        help="the computer's time for a move or a hint (default 1)",
    )
    parser.add_argument(
        "--seed", type=whole_number, metavar="N", help="seed the machines' choices"
    )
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
    parser.set_defaults(run=run, x=None, o=None)  # A saved game has its own players.


def run(parser: Parser, options: Namespace) -> None:
    if options.version:
        say(f"naughts {__version__}, {backend_name()}")
        if _backend.FELL_BACK:
            complain(HOW_TO_REBUILD, wrap=False)
        return

    plan = plan_from(parser, options)
    if options.full_screen:
        _play_full_screen(parser, plan)
    else:
        _play_by_menu(plan)


def _play_full_screen(parser: Parser, plan: Plan) -> None:
    streams = sys.stdin, sys.stdout, sys.stderr  # Textual draws on the last.
    if not all(map(is_terminal, streams)) or Screen().is_dumb_terminal:
        parser.error("--full-screen needs a terminal; leave it out to play by typing")
    from naughts._screen.app import FullScreen  # Textual is slow to load.

    parser.exit(FullScreen(plan).play())


def _play_by_menu(plan: Plan) -> None:
    if sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(ImportError):
            import_module("readline")  # Loading it gives input() its arrow keys.
    with contextlib.suppress(EOFError):
        Menu(plan).run()
