"""Print each level's score against the one below, and against the five names."""

import argparse

from naughts import Position, simulate
from naughts._terminal.parsing import parse_size
from naughts.strategies import LADDER, NAMES


def score(player: str, rival: str, grid: Position, games: int, seed: int) -> float:
    """From the empty grid, half as X and half as O. A draw counts a half."""
    as_x = simulate(games // 2, grid, x=player, o=rival, seed=seed)
    as_o = simulate(games // 2, grid, x=rival, o=player, seed=seed)
    points = as_x.x_wins + as_o.o_wins + (as_x.draws + as_o.draws) / 2
    return points / (as_x.games + as_o.games)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.ladder", description=__doc__)
    parser.add_argument("--size", type=parse_size, default="gomoku")
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")
    rules = options.size, options.games, options.seed

    print("| level | the level below |", " | ".join(f"`{n}`" for n in NAMES), "|")
    print("| ---: " * (2 + len(NAMES)) + "|")
    for below, level in zip([None, *LADDER], LADDER, strict=False):
        scores = [
            f"{score(level, r, *rules):.0%}" if r else "" for r in (below, *NAMES)
        ]
        print(f"| {level} |", " | ".join(scores), "|", flush=True)


if __name__ == "__main__":
    main()
