"""`naughts compare`: which of two strategies is the stronger."""

import math
from argparse import Namespace
from functools import partial

from naughts._terminal.console import say
from naughts._terminal.wording import player, summary
from naughts.cli._options import CommandParser, position_from
from naughts.cli._output import print_json
from naughts.cli._runs import WHO, run_games, who
from naughts.simulation import compare
from naughts.tally import Comparison

FORM, ABOUT = "compare A B", "Play two strategies from random openings, and rate them."


def add_to(parser: CommandParser) -> None:
    parser.add_position_and_json()
    for name in "ab":
        parser.add_argument(name, type=who, metavar=name.upper(), help=WHO)
    parser.add_count("--pairs", "pairs of games", 200)
    parser.add_number("--seed", "repeat an earlier run")


def run(options: Namespace) -> None:
    def report(found: Comparison, _: float) -> None:
        is_partial = found.games < games
        if options.json:  # It has no infinity.
            elo = {k: None if math.isinf(v) else v for k, v in vars(found.elo).items()}
            results = vars(found) | {"score": vars(found.score), "elo": elo}
            print_json(start, a=options.a, b=options.b, **results, partial=is_partial)
            return
        a, b = player(options.a), player(options.b)
        count = f"{found.games:,}" + f" of {games:,}" * is_partial
        say(f"{count} games of {a} against {b} on {summary(start)}", "bold")
        say(f"{a}: {found}")
        if found.score.low <= 0.5 <= found.score.high:
            say("Neither is clearly stronger. More --pairs may tell them apart.")
        else:
            say(f"The stronger is {a if found.score > 0.5 else b}.")
        say(f"\nThe brackets hold 95% intervals. Seed {found.seed}")

    start, games = position_from(options), 2 * options.pairs
    play = partial(compare, start=start, pairs=options.pairs, seed=options.seed)
    run_games((options.a, options.b), games, play, report)
