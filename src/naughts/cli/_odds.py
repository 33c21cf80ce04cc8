"""`naughts odds`: the exact odds of random play."""

from argparse import Namespace

from naughts._terminal.console import say
from naughts._terminal.progress import spinner
from naughts._terminal.tables import table
from naughts._terminal.wording import summary
from naughts.cli._options import CommandParser, position_from
from naughts.cli._output import RESULTS, print_json
from naughts.odds import exact_odds

FORM, ABOUT = "odds [FILE]", "The exact odds of random play, for up to 25 open cells."


def add_to(parser: CommandParser) -> None:
    parser.add_game_and_json()


def run(options: Namespace) -> None:
    position = position_from(options)
    with spinner("Counting"):
        odds = exact_odds(position)

    chances = {key: getattr(odds, key) for key in RESULTS}
    if options.json:
        exact = {key: str(chance) for key, chance in chances.items()}
        rates = {key: float(chance) for key, chance in chances.items()}
        print_json(position, **exact, rates=rates)
    else:
        say(f"Exact odds of random play on {summary(position)}", "bold")
        rows = [(RESULTS[key], f"{float(p):.4%}", str(p)) for key, p in chances.items()]
        say(table(rows, figures=(1, 2)))
