"""Rebuild the engine's weights and margins from nothing, by self-play.

With the defaults it takes about 35 minutes on two cores.
"""

import argparse
import os
import re
import time
from collections import deque
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Our own threads fill the cores.

import naughts
from naughts._shared.cores import usable_cores
from naughts._shared.parameters import WEIGHTS_FILE, Margins
from tools.tune.fit import Fitter
from tools.tune.self_play import examples_from_a_game
from tools.tune.spsa import margins_at, tuned

SHARED = Path(__file__).parents[2] / "src/naughts/_shared"
ROUNDS, GROWTH = 12, 1.45  # Each has more games than the last, as they get better.
ROUNDS_KEPT, PASSES = 5, 3


def rebuild(games: int, pairs: int, seed: int, pool: Executor) -> tuple[bytes, Margins]:
    random, fitter, margins = Random(seed), Fitter(seed), margins_at(0.5)
    kept, start, done = deque(maxlen=ROUNDS_KEPT), time.monotonic(), 0
    sizes = [GROWTH**n for n in range(ROUNDS)]
    for size in sizes:
        seeds = [
            random.getrandbits(64) for _ in range(1 + int(games * size / sum(sizes)))
        ]
        play = partial(examples_from_a_game, fitter.weights(), margins)
        kept.append(list(chain(*pool.map(play, seeds))))
        examples = list(chain(*kept))
        in_chance, in_move = fitter.fit(examples, PASSES, pool)
        done, minutes = done + len(seeds), (time.monotonic() - start) / 60
        print(
            f"{done:,} games in {minutes:.1f} minutes. Errors on {len(examples):,} "
            f"positions: {in_chance:.4f} in chance, {in_move:.2f} bits in the move",
            flush=True,
        )
    margins = tuned(margins, fitter.weights(), pairs, random, pool)
    print(
        f"Tuned the margins. It all took {(time.monotonic() - start) / 60:.1f} minutes"
    )
    return fitter.weights(), margins


def save(weights: bytes, margins: Margins, command: str, folder: Path) -> None:
    text = (SHARED / "parameters.py").read_text(encoding="utf-8")
    text = re.sub(r"(?m)^    python -m tools\.tune.*", f"    {command}", text)
    for name, value in margins._asdict().items():
        text = re.sub(rf"(?m)^(    {name}: .*\] = )-?\d+", rf"\g<1>{value}", text)
    (folder / "parameters.py").write_text(text, encoding="utf-8")
    (folder / WEIGHTS_FILE).write_bytes(weights)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.tune", description=__doc__)
    add = parser.add_argument
    add("--games", type=int, default=75_000, help="to fit the weights to")
    add("--pairs", type=int, default=1_400, help="of games, to tune the margins by")
    add("--seed", type=int, default=1)
    add("--out", type=Path, default=SHARED, help="a folder (default: the engine's)")
    options = parser.parse_args()
    games, pairs, seed = options.games, options.pairs, options.seed
    if min(games, pairs, seed) < 0 or not options.out.is_dir():
        parser.error("no number may be negative, and --out must be a folder")
    if (backend := naughts.backend_info()).name != "cython":
        parser.error(f"it needs the compiled backend: {backend.reason}")
    with ThreadPoolExecutor(usable_cores()) as pool:
        weights, margins = rebuild(games, pairs, seed, pool)
    command = f"{parser.prog} --games {games} --pairs {pairs} --seed {seed}"
    save(weights, margins, command, options.out)


main()
