"""Play a series between two programs that speak the Gomocup protocol."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random

from benchmarks.series.openings import even_opening
from benchmarks.series.program import ForfeitError, Program, command_for
from benchmarks.series.sequential import BOUND, log_likelihood_ratio
from naughts import Position
from naughts._shared.cores import usable_cores
from naughts._shared.parameters import Margins, weights
from naughts._terminal.parsing import parse_size
from naughts.tally import Pairs, comparison_of


class Series:
    """Scores are the first program's."""

    def __init__(self, names: list[str], empty: Position, seconds: float) -> None:
        self._names, self._empty, self._seconds = names, empty, seconds
        self._commands = [command_for(name, empty.k) for name in names]
        self.times: list[list[float]] = [[], []]

    def pair(self, seed: int) -> tuple[float, float]:
        opening = even_opening(self._empty, Random(seed), weights(), Margins())
        return self._game(opening, 0), self._game(opening, 1)

    def _game(self, position: Position, first: int) -> float:
        with ExitStack() as stack:
            programs = [
                stack.enter_context(closing(Program(command, self._seconds)))
                for command in self._commands
            ]
            for program in programs:
                program.start(position)
            turn, last = first, None
            try:
                while position.winner() == "-":
                    last = programs[turn].move(position, last)
                    position, turn = position.play(last), 1 - turn
            except ForfeitError as error:
                print(f"\n{self._names[turn]} forfeits: {error}", file=sys.stderr)
            for times, program in zip(self.times, programs, strict=True):
                times += program.times
        return 0.5 if position.winner() == "D" else turn  # Whose turn it is has lost.


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.series", description=__doc__)
    add = parser.add_argument
    add("programs", nargs=2, help="naughts, emacs, commit:HASH, or a command in quotes")
    add("--size", default="gomoku", help='such as "12x12 k=6" (default gomoku)')
    add("--seconds", type=float, default=0.1, help="for each move (default 0.1)")
    add("--pairs", type=int, default=200, help="the most to play (default 200)")
    add(
        "--sprt", type=float, nargs=2, metavar="ELO", help="stop when one lead is shown"
    )
    add("--cores", type=int, default=usable_cores(), help="default: all")
    add("--seed", type=int, default=1, help="of the openings (default 1)")
    options = parser.parse_args()
    if not (options.pairs > 0 and options.cores > 0 and 0 <= options.seconds < 1e6):
        parser.error("--pairs and --cores must be 1 or more, and --seconds 0 or more")
    if options.sprt and not options.sprt[0] < options.sprt[1]:
        parser.error("--sprt takes the lower lead first")
    return options


def main(options: argparse.Namespace) -> None:
    series = Series(options.programs, parse_size(options.size, 5), options.seconds)
    random, pairs, ratio = Random(options.seed), Pairs(), 0.0
    seeds = [random.getrandbits(64) for _ in range(options.pairs)]
    # Results come in order, so that short games do not come first and sway the test.
    with (
        ThreadPoolExecutor(options.cores) as pool,
        closing(pool.map(series.pair, seeds)) as results,
    ):
        for pair in results:
            pairs[pair] += 1
            summary = comparison_of(pairs, options.seed)
            print(f"\r{summary}  ", end="", file=sys.stderr)
            if options.sprt:
                ratio = log_likelihood_ratio(pairs, *options.sprt)
                if abs(ratio) >= BOUND:
                    break
    print(file=sys.stderr)
    print(" against ".join(options.programs), summary, sep=": ")
    if options.sprt:
        verdict = (
            "passed" if ratio >= BOUND else "failed" if ratio <= -BOUND else "open"
        )
        print(f"Sequential test: {verdict}, at {ratio:+.2f} of {BOUND:.2f} either way")
    for name, times in zip(options.programs, series.times, strict=True):
        late = sum(seconds > options.seconds for seconds in times)
        longest = max(times, default=0)
        print(f"{name}: {late} of {len(times)} moves late; longest {longest:.3f} s")


if __name__ == "__main__":
    try:
        main(read_options())
    except (ForfeitError, OSError, ValueError) as error:
        sys.exit(f"the series cannot be played: {error}")
