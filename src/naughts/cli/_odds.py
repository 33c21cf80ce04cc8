"""`naughts odds`: the exact odds of random play."""

from naughts.cli._arguments import Parser
from naughts.cli._output import RESULTS, describe, print_json, print_table, working
from naughts.game._terminal import say
from naughts.odds import exact_odds


def run(arguments: list[str]) -> None:
    parser = Parser("odds", "The exact odds of random play, for up to 25 open cells.")
    options = parser.read(arguments)
    position = parser.position(options)
    with parser.checking(), working("Counting"):
        odds = exact_odds(position)

    chances = {key: getattr(odds, key) for key in RESULTS}
    if options.json:
        exact = {key: str(chance) for key, chance in chances.items()}
        rates = {key: float(chance) for key, chance in chances.items()}
        print_json(position, **exact, rates=rates)
    else:
        say(f"Exact odds of random play on {describe(position)}", "bold")
        print_table(
            [(RESULTS[key], f"{float(p):.4%}", str(p)) for key, p in chances.items()]
        )
