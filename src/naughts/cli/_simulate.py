"""`naughts simulate`: random games, counted."""

import dataclasses
import math
import sys
import time
from collections import Counter

from rich.progress import TaskProgressColumn, TextColumn, TimeRemainingColumn

from naughts import _backend
from naughts._rebuild import HOW_TO_REBUILD
from naughts.cli._arguments import Parser, game_count, whole_number
from naughts.cli._output import (
    RESULTS,
    backend_name,
    bar,
    describe,
    live_line,
    print_json,
    print_table,
    stopping,
)
from naughts.game._terminal import say
from naughts.position import Position
from naughts.simulation import simulate
from naughts.tally import Rate, Tally

CHART_ROWS = 20
BAR_WIDTH = 40
LONG_RUN_SECONDS = 0.3


def run(arguments: list[str]) -> None:
    parser = Parser("simulate", "Play random games and count the results.")
    parser.add_argument(
        "games", type=game_count, metavar="GAMES", help="such as 1,000,000 or 1e9"
    )
    parser.add_argument(
        "--seed", type=whole_number, metavar="N", help="repeat an earlier run"
    )
    parser.add_argument(
        "--threads", type=whole_number, metavar="N", help="cores to use (default: all)"
    )
    options = parser.read(arguments)
    position = parser.position(options)

    watcher = _Watcher(options.games)
    try:
        with parser.checking(), stopping(watcher.line):
            simulate(
                options.games,
                position,
                seed=options.seed,
                threads=options.threads,
                progress=watcher.update,
            )
    finally:  # After Ctrl-C too.
        if watcher.tally:
            report = _report_json if options.json else _report
            report(position, watcher.tally, options.games, watcher.seconds)


class _Watcher:
    """Keeps the latest tally, and shows a bar once the run proves to be long."""

    def __init__(self, games: int) -> None:
        self.tally: Tally | None = None
        self.seconds = 0.0
        self._games, self._start = games, time.perf_counter()
        self.line = live_line(
            TextColumn("Playing |{task.description}|"),
            TaskProgressColumn(),
            TimeRemainingColumn(),
        )
        self._task = self.line.add_task("", total=games)

    def update(self, tally: Tally) -> None:
        if self.tally is None and _backend.FELL_BACK:
            why = _backend.backend_info().reason
            print(f"naughts: using slow pure Python, because {why}", file=sys.stderr)
            print(HOW_TO_REBUILD, file=sys.stderr)
        self.tally, self.seconds = tally, time.perf_counter() - self._start
        if self.seconds > LONG_RUN_SECONDS and tally.games < self._games:
            done = bar(tally.games / self._games, BAR_WIDTH)
            self.line.update(self._task, completed=tally.games, description=done)
            self.line.start()  # Does nothing the second time.


def _rates(tally: Tally) -> dict[str, Rate]:
    rates = tally.x_rate, tally.o_rate, tally.draw_rate
    return dict(zip(RESULTS, rates, strict=True))


def _speed(position: Position, tally: Tally, seconds: float) -> int:
    played = tally.games if position.winner() == "-" else 0
    return round(played / max(seconds, 1e-9))


def _report(position: Position, tally: Tally, asked: int, seconds: float) -> None:
    say(f"{tally.games:,} random games on {describe(position)}", "bold")
    if tally.games < asked:
        say(f"These are partial results: {asked:,} games were asked for.", "yellow")
    if tally.games:
        rows = [
            (RESULTS[key], f"{getattr(tally, key):,}", str(rate))
            for key, rate in _rates(tally).items()
        ]
        say()
        print_table([("", "games", "rate (95% interval)"), *rows])
        say("\nGame lengths, in marks", "bold")
        _chart(tally.lengths)
    say(f"\nSeed {tally.seed}, {backend_name()}")
    if position.winner() == "-":
        say(f"{_speed(position, tally, seconds):,} games a second")
    else:
        say("The game was already over, so no move was played.")


def _chart(lengths: Counter[int]) -> None:
    span = range(min(lengths), max(lengths) + 1)
    step = math.ceil(len(span) / CHART_ROWS)
    bins = [span[i : i + step] for i in range(0, len(span), step)]
    counts = [sum(lengths[length] for length in bin_) for bin_ in bins]
    rows = []
    for bin_, count in zip(bins, counts, strict=True):
        label = f"{bin_[0]}-{bin_[-1]}" if len(bin_) > 1 else str(bin_[0])
        rows.append(("", label, f"{count:,}", bar(count / max(counts), BAR_WIDTH)))
    print_table(rows)


def _report_json(position: Position, tally: Tally, asked: int, seconds: float) -> None:
    print_json(
        position,
        games=tally.games,
        **{key: getattr(tally, key) for key in RESULTS},
        rates={key: dataclasses.asdict(rate) for key, rate in _rates(tally).items()},
        lengths=tally.lengths,
        seed=tally.seed,
        partial=tally.games < asked,
        backend=_backend.backend_info().name,
        simd=_backend.backend_info().simd,
        seconds=seconds,
        games_per_second=_speed(position, tally, seconds),
    )
