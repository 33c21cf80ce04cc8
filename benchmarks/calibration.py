"""Compare the chances that `evaluate` gives with the scores of self-play."""

import argparse
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

from benchmarks.series.openings import random_opening
from naughts import Position, evaluate
from naughts._shared.cores import usable_cores
from naughts._terminal.parsing import parse_size

SIZES = ["gomoku", "20 k=5", "12 k=5", "9 k=5"]
TENTHS = range(1, 10)
FEWEST = 30  # Games behind a figure that is printed.
MAX_MOVES = 120  # A longer game counts as a draw, as nearly all would be.


def game(grid: Position, nodes: int, seed: int) -> list[tuple[float, float]]:
    """The mover's chance in each position with no proof, and its final score."""
    position, chances = random_opening(grid, Random(seed)), []
    for _ in range(MAX_MOVES):
        if (result := position.winner()) != "-":
            break
        [best] = evaluate(position, nodes=nodes, seed=seed)
        if result := best.winner:
            break
        chances.append((position.to_move, best.chance))
        position = position.play(best.move)
    scores = {"X": (1, 0), "O": (0, 1)}.get(result or "D", (0.5, 0.5))
    return [(chance, scores[side == "O"]) for side, chance in chances]


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.calibration", description=__doc__
    )
    parser.add_argument("sizes", nargs="*", default=SIZES)
    parser.add_argument("--games", type=int, default=600, help="on each grid")
    parser.add_argument("--nodes", type=int, default=4_000, help="for each move")
    options = parser.parse_args()

    print("| grid |", " | ".join(f"{n}0%" for n in TENTHS), "|")
    print("| --- " + "| ---: " * len(TENTHS) + "|")
    for grid in map(parse_size, options.sizes):
        scores, games = defaultdict(list), defaultdict(set)
        with ThreadPoolExecutor(usable_cores()) as pool:
            played = pool.map(partial(game, grid, options.nodes), range(options.games))
            for number, positions in enumerate(played):
                for chance, score in positions:
                    scores[round(10 * chance)].append(score)
                    games[round(10 * chance)].add(number)
        row = [
            f"{fmean(scores[n]):.0%}" if len(games[n]) >= FEWEST else "" for n in TENTHS
        ]
        print(
            f"| {grid.rows}×{grid.cols}, k={grid.k} |", " | ".join(row), "|", flush=True
        )


if __name__ == "__main__":
    main()
