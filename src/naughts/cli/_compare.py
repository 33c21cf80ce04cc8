"""`naughts compare`: which of two strategies is the stronger."""

import math
from argparse import Namespace
from functools import partial

from naughts._terminal.console import say
from naughts._terminal.wording import player, summary
from naughts.cli._options import (
    add_position_and_json,
    add_seed,
    position_from,
    whole_count,
)
from naughts.cli._output import print_json
from naughts.cli._parser import Parser
from naughts.cli._runs import WHO, run_games, who
from naughts.simulation import compare
from naughts.tally import Comparison

FORM, ABOUT = "compare A B", "Play two strategies from random openings, and rate them."


def add_to(parser: Parser) -> None:
    add_position_and_json(parser)
    for name in "ab":
        parser.add_argument(name, type=who, metavar=name.upper(), help=WHO)
    about, count = "pairs of games (default 200)", partial(whole_count, unit="pairs")
    parser.add_argument("--pairs", type=count, default=200, metavar="N", help=about)
    add_seed(parser, "repeat an earlier run")


def run(parser: Parser, options: Namespace) -> None:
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

    start, games = position_from(parser, options), 2 * options.pairs
    play = partial(compare, start=start, pairs=options.pairs, seed=options.seed)
    run_games(parser, (options.a, options.b), games, play, report)
