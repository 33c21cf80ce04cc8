"""`naughts games`: the kept games."""

import json
import sys
from argparse import Namespace

from naughts._terminal.console import is_terminal, say
from naughts.cli._options import CommandParser
from naughts.cli._parser import program

FORM, ABOUT = "games", "The games that have been kept, finished or not."
_SCREENFUL = 15


def add_to(parser: CommandParser) -> None:
    parser.add_flag("--all", f"on a terminal, show more than the latest {_SCREENFUL}")
    parser.add_json()


def run(options: Namespace) -> None:
    from naughts._match.kept import kept_games  # Most runs need neither.
    from naughts._terminal import game_list

    games = kept_games()
    if options.json:
        print(json.dumps({"games": list(map(game_list.facts, games))}))
        return
    if not games:
        say(game_list.NO_GAMES)
        return
    is_cut = is_terminal(sys.stdout) and not options.all
    shown = games[:_SCREENFUL] if is_cut else games
    say(game_list.HEADS, "bold", wrap=False)
    for game in shown:
        print(game_list.line(game))
    say()
    if len(shown) < len(games):
        say(f"These are the latest of {len(games):,}; --all shows the rest.")
    say(f"Open one with: {program()} --resume GAME, or {program()} review GAME")
