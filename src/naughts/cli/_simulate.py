"""`naughts simulate`: games between two strategies, counted."""

import math
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from functools import partial

from naughts import _backend
from naughts._terminal.console import WARNING, say
from naughts._terminal.tables import chart, table
from naughts._terminal.wording import player, summary
from naughts.cli._options import CommandParser, position_from, whole_count
from naughts.cli._output import RESULTS, backend_name, print_json
from naughts.cli._runs import WHO, run_games, who
from naughts.position import Position
from naughts.simulation import simulate
from naughts.strategies import Strategy
from naughts.tally import Rate, Tally

FORM, ABOUT = "simulate GAMES", "Play many games and count the results."
CHART_ROWS = 20


def add_to(parser: CommandParser) -> None:
    parser.add_position_and_json()
    parser.add_argument(
        "games", type=whole_count, metavar="GAMES", help="such as 1,000,000 or 1e9"
    )
    parser.add_sides(f"{WHO} (default random)", type=who, default="random")
    parser.add_number("--seed", "repeat an earlier run")
    parser.add_number("--threads", "cores to use (default: all)")


def run(options: Namespace) -> None:
    def play(x: Strategy, o: Strategy, progress: Callable[[Tally], None]) -> None:
        settings = {"seed": options.seed, "threads": options.threads}
        simulate(options.games, position, x=x, o=o, progress=progress, **settings)

    position = position_from(options)
    report = partial(_report_json if options.json else _report, position, options)
    run_games((options.x, options.o), options.games, play, report)


def _rates(tally: Tally) -> dict[str, Rate]:
    rates = tally.x_rate, tally.o_rate, tally.draw_rate
    return dict(zip(RESULTS, rates, strict=True))


def _speed(position: Position, tally: Tally, seconds: float) -> int:
    played = tally.games if position.winner() == "-" else 0
    return round(played / max(seconds, 1e-9))


def _report(
    position: Position, options: Namespace, tally: Tally, seconds: float
) -> None:
    games = f"games of {player(options.x)} (X) against {player(options.o)} (O)"
    if options.x == options.o == "random":
        games = "random games"
    say(f"{tally.games:,} {games} on {summary(position)}", "bold")
    if tally.games < (asked := options.games):
        say(f"These are partial results: {asked:,} games were asked for.", WARNING)
    if tally.games:
        rows = [
            (RESULTS[key], f"{getattr(tally, key):,}", str(rate))
            for key, rate in _rates(tally).items()
        ]
        say()
        say(table([("", "games", "rate (95% interval)"), *rows], figures=(1, 2)))
        say("\nGame lengths, in marks", "bold")
        say(chart(_binned(tally.lengths)))
    say(f"\nSeed {tally.seed}, {backend_name()}")
    if position.winner() == "-":
        say(f"{_speed(position, tally, seconds):,} games a second")
    else:
        say("The game was already over, so no move was played.")


def _binned(lengths: Counter[int]) -> dict[str, int]:
    span = range(min(lengths), max(lengths) + 1)
    step = math.ceil(len(span) / CHART_ROWS)
    counts = {}
    for bin_ in (span[i : i + step] for i in range(0, len(span), step)):
        label = f"{bin_[0]}-{bin_[-1]}" if len(bin_) > 1 else str(bin_[0])
        counts[label] = sum(lengths[length] for length in bin_)
    return counts


def _report_json(
    position: Position, options: Namespace, tally: Tally, seconds: float
) -> None:
    print_json(
        position,
        x=options.x,
        o=options.o,
        games=tally.games,
        **{key: getattr(tally, key) for key in RESULTS},
        rates={key: vars(rate) for key, rate in _rates(tally).items()},
        lengths=tally.lengths,
        seed=tally.seed,
        partial=tally.games < options.games,
        backend=_backend.backend_info().name,
        simd=_backend.backend_info().simd,
        seconds=seconds,
        games_per_second=_speed(position, tally, seconds),
    )
