"""X's score in self-play, from the empty grid and from each of the even openings."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

from naughts import Position, best_move
from naughts._match.openings import even_openings
from naughts._shared.cores import usable_cores
from naughts._terminal.parsing import parse_size

SCORES = {"X": 1, "O": 0, "D": 0.5}


def x_score(position: Position, nodes: int, seed: int) -> float:
    """Each move has from half to twice the nodes, so that the games differ."""
    generator = Random(seed)
    while position.winner() == "-":
        effort = int(nodes * 2 ** generator.uniform(-1, 1))
        position = position.play(best_move(position, nodes=effort, seed=seed))
    return SCORES[position.winner()]


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.fairness", description=__doc__
    )
    parser.add_argument("sizes", nargs="*", default=["gomoku", "20 k=5"])
    parser.add_argument("--games", type=int, default=40, help="from each start")
    parser.add_argument("--nodes", type=int, default=20_000, help="for each move")
    options = parser.parse_args()

    print("| grid | empty | even openings | each of them |")
    print("| --- | ---: | ---: | --- |")
    with ThreadPoolExecutor(usable_cores()) as pool:
        for grid in map(parse_size, options.sizes):
            games = [
                partial(x_score, start, options.nodes)
                for start in (grid, *even_openings(grid))
            ]
            empty, *even = (fmean(pool.map(g, range(options.games))) for g in games)
            each = ", ".join(f"{score:.0%}" for score in even)
            size = f"{grid.rows}×{grid.cols}"
            print(f"| {size} | {empty:.0%} | {fmean(even):.0%} | {each} |", flush=True)


if __name__ == "__main__":
    main()
