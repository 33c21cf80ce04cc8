"""Tune the margins by SPSA: nudge all at random, both ways, and follow the winner."""

import re
from concurrent.futures import Executor
from pathlib import Path
from random import Random
from typing import get_type_hints

import numpy as np

from benchmarks.series.openings import even_opening
from naughts import Position
from naughts._backend import kernels
from naughts._shared.limit import Limit
from naughts._shared.parameters import Margins, weights
from tools.tune.runs import SHARED, all_cores, command_of, natural, parser_for, save

MAX_MOVES = 60
DECIDED = 700  # A lead that is seldom lost once both sides agree on it.
PAIRS_A_STEP = 8
NUDGE = 0.2  # Of each range.
FIRST_RATE, LAST_RATE = 0.025, 0.005  # Of a nudge, for each game of lead.

_HINTS = get_type_hints(Margins, include_extras=True).values()
LEAST, MOST = np.array([hint.__metadata__ for hint in _HINTS]).T


def margins_at(places: np.ndarray) -> Margins:
    """A place runs from 0 to 1 through a margin's range."""
    return Margins(*map(round, LEAST + (MOST - LEAST) * np.clip(places, 0, 1)))


def tuned(pairs: int, nodes: int, random: Random, pool: Executor) -> Margins:
    places = (Margins() - LEAST) / (MOST - LEAST)

    def trial(seed: int) -> np.ndarray:
        random = Random(seed)
        nudges = np.array(random.choices((-NUDGE, NUDGE), k=len(places)))
        opening = even_opening(Position.empty(15, k=5), random, weights(), Margins())
        sides = [margins_at(places + way * nudges) for way in (1, -1)]
        first, second = (lead(opening, sides[::way], nodes, seed) for way in (1, -1))
        return nudges * (first - second)

    for rate in np.geomspace(FIRST_RATE, LAST_RATE, pairs // PAIRS_A_STEP):
        seeds = [random.getrandbits(64) for _ in range(PAIRS_A_STEP)]
        places = (places + rate * sum(pool.map(trial, seeds))).clip(0, 1)
    return margins_at(places)


def lead(position: Position, sides: list[Margins], nodes: int, key: int) -> int:
    """1 if the side that moves first wins, -1 if it loses, or 0."""
    searchers = [kernels.engine.Searcher(weights(), side, 8 * nodes) for side in sides]
    leads = [0]
    for turn in range(MAX_MOVES):
        searcher = searchers[turn % 2]
        move, length, score = searcher.find_move(position, key, Limit(nodes=nodes))
        if length:
            return (-1) ** (turn + length + 1)
        if score is not None:
            leads.append((-1) ** turn * score)
        if min(leads[-2:]) > DECIDED or max(leads[-2:]) < -DECIDED:
            return 1 if leads[-1] > 0 else -1
        if move is None or (position := position.play(move)).winner() != "-":
            break
    return 0


def main() -> None:
    parser = parser_for("spsa", __doc__)
    parser.add_argument("--pairs", type=natural, default=1_400, help="of games")
    parser.add_argument("--nodes", type=natural, default=6_000, help="for each move")
    parser.add_argument("--out", type=Path, help="a folder (default: the engine's)")
    options = parser.parse_args()
    command = command_of(parser.prog, options, "seed", "pairs", "nodes")
    with all_cores() as pool:
        margins = tuned(options.pairs, options.nodes, Random(options.seed), pool)
    text = (SHARED / "parameters.py").read_text(encoding="utf-8")
    for name, value in margins._asdict().items():
        text = re.sub(rf"(?m)^(    {name}: .*\] = )-?\d+", rf"\g<1>{value}", text)
    save("parameters.py", text.encode(), [command], options.out)
    print(margins)


if __name__ == "__main__":
    main()
