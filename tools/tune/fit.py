"""Fit the network to the stored games, starting from its present weights."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from naughts._shared.cores import usable_cores
from naughts._shared.parameters import WEIGHTS_FILE, weights
from tools.tune.examples import Examples, examples_from, joined
from tools.tune.fitter import Fitter
from tools.tune.games import FOLDER, read
from tools.tune.runs import all_cores, command_of, natural, parser_for, save

HELD_OUT = 25  # One game in so many is never learnt from, in this fit or another.


def load(file: Path) -> tuple[Examples, Examples, int]:
    """Those to learn from, those held out, and the number of games."""
    games = read(file)
    rest = [game for number, game in enumerate(games) if number % HELD_OUT]
    return examples_from(rest), examples_from(games[::HELD_OUT]), len(games)


def described(errors: np.ndarray, examples: Examples) -> str:
    in_chance, in_move = errors[0] / len(examples.counts), errors[1] / errors[2]
    return f"{in_chance:.5f} in chance, {in_move:.3f} bits in the move"


def main() -> None:
    parser = parser_for("fit", __doc__)
    parser.add_argument("--passes", type=natural, default=3, help="over the games")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    parser.add_argument("--out", type=Path, help="a folder (default: the engine's)")
    options = parser.parse_args()
    if not (files := sorted(options.folder.glob("*.jsonl"))):
        parser.error(f"there are no games in {options.folder}")
    command = command_of(parser.prog, options, "seed", "passes")

    with ProcessPoolExecutor(usable_cores()) as pool:
        learnt, held, sizes = zip(*pool.map(load, files), strict=True)
    learnt, held, runs = joined(learnt), joined(held), Counter()
    for file, size in zip(files, sizes, strict=True):
        note = file.with_name(file.name.partition("-")[0] + ".command")
        runs[note.read_text(encoding="utf-8")] += size
    print(f"{runs.total():,} games, with {len(learnt.counts):,} positions to learn")

    with all_cores() as pool:
        fitter = Fitter(weights(), options.seed, pool)
        print(f"At first, held out: {described(fitter.errors(held), held)}", flush=True)
        for number, errors in enumerate(fitter.fit(learnt, options.passes), 1):
            print(f"Pass {number}, learning: {described(errors, learnt)}")
            print(f"  held out: {described(fitter.errors(held), held)}", flush=True)
    commands = [f"{run} --games {size}" for run, size in runs.items()]
    save(WEIGHTS_FILE, fitter.weights(), [*commands, command], options.out)


if __name__ == "__main__":
    main()
