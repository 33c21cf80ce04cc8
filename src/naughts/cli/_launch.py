"""Starting the menu game or the full-screen one."""

import contextlib
import sys
from argparse import Namespace
from importlib import import_module

from naughts._match.plan import Plan
from naughts._terminal.console import Screen, is_terminal
from naughts.cli._plan import plan_from
from naughts.game.menu import Menu


def launch(options: Namespace) -> None:
    plan = plan_from(options)
    if options.full_screen:
        _play_full_screen(plan)
    else:
        _play_by_menu(plan)


def _play_full_screen(plan: Plan) -> None:
    streams = sys.stdin, sys.stdout, sys.stderr  # Textual draws on the last.
    if not all(map(is_terminal, streams)) or Screen().is_dumb_terminal:
        raise ValueError(
            "--full-screen needs a terminal; leave it out to play by typing"
        )
    from naughts._screen.app import FullScreen  # Textual is slow to load.

    raise SystemExit(FullScreen(plan).play())


def _play_by_menu(plan: Plan) -> None:
    if sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(ImportError):
            import_module("readline")  # Loading it gives input() its arrow keys.
    with contextlib.suppress(EOFError):
        Menu(plan).run()
