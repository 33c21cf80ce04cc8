"""`naughts simulate`: games between two strategies, counted."""

import dataclasses
import math
import time
from argparse import Namespace
from collections import Counter

from naughts import _backend
from naughts._rebuild import HOW_TO_REBUILD
from naughts._terminal.console import WARNING, complain, say
from naughts._terminal.progress import progress_bar
from naughts._terminal.tables import chart, table
from naughts._terminal.wording import player, summary
from naughts.cli._options import (
    add_position_and_json,
    add_sides,
    position_from,
    whole_count,
    whole_number,
)
from naughts.cli._output import RESULTS, backend_name, print_json
from naughts.cli._parser import Parser
from naughts.position import Position
from naughts.simulation import simulate
from naughts.strategies import STRATEGIES
from naughts.tally import Rate, Tally

FORM, ABOUT = "simulate GAMES", "Play many games and count the results."
CHART_ROWS = 20


def add_to(parser: Parser) -> None:
    add_position_and_json(parser)
    parser.add_argument(
        "games", type=whole_count, metavar="GAMES", help="such as 1,000,000 or 1e9"
    )
    add_sides(parser, *STRATEGIES)
    parser.add_argument(
        "--seed", type=whole_number, metavar="N", help="repeat an earlier run"
    )
    parser.add_argument(
        "--threads", type=whole_number, metavar="N", help="cores to use (default: all)"
    )


def run(parser: Parser, options: Namespace) -> None:
    position = position_from(parser, options)
    tally: Tally | None = None
    seconds = 0.0

    def keep(so_far: Tally) -> None:
        nonlocal tally, seconds
        if tally is None and _backend.FELL_BACK:
            why = _backend.backend_info().reason
            complain(f"naughts: using slow pure Python, because {why}")
            complain(HOW_TO_REBUILD, wrap=False)
        tally, seconds = so_far, time.perf_counter() - start
        show_done(tally.games)

    try:
        with parser.checking(), progress_bar("Playing", options.games) as show_done:
            start = time.perf_counter()
            simulate(
                options.games,
                position,
                x=options.x,
                o=options.o,
                seed=options.seed,
                threads=options.threads,
                progress=keep,
            )
    finally:  # After Ctrl-C too.
        if tally:
            report = _report_json if options.json else _report
            report(position, tally, options, seconds)


def _rates(tally: Tally) -> dict[str, Rate]:
    rates = tally.x_rate, tally.o_rate, tally.draw_rate
    return dict(zip(RESULTS, rates, strict=True))


def _speed(position: Position, tally: Tally, seconds: float) -> int:
    played = tally.games if position.winner() == "-" else 0
    return round(played / max(seconds, 1e-9))


def _report(
    position: Position, tally: Tally, options: Namespace, seconds: float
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
        say(table([("", "games", "rate (95% interval)"), *rows]))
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
    position: Position, tally: Tally, options: Namespace, seconds: float
) -> None:
    print_json(
        position,
        x=options.x,
        o=options.o,
        games=tally.games,
        **{key: getattr(tally, key) for key in RESULTS},
        rates={key: dataclasses.asdict(rate) for key, rate in _rates(tally).items()},
        lengths=tally.lengths,
        seed=tally.seed,
        partial=tally.games < options.games,
        backend=_backend.backend_info().name,
        simd=_backend.backend_info().simd,
        seconds=seconds,
        games_per_second=_speed(position, tally, seconds),
    )
