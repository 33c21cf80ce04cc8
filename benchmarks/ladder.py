"""Print each level's score against the one below, and against the five names."""

import argparse

from naughts import compare
from naughts._terminal.parsing import parse_size
from naughts.strategies import LADDER, NAMES


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.ladder", description=__doc__)
    parser.add_argument("--size", type=parse_size, default="gomoku")
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")
    rules = {"pairs": options.games // 2, "opening": 0, "seed": options.seed}
    margin = 0.0

    print("| level | the level below |", " | ".join(f"`{n}`" for n in NAMES), "|")
    print("| ---: " * (2 + len(NAMES)) + "|")
    for below, level in zip([None, *LADDER], LADDER, strict=False):
        rivals = [below, *NAMES] if below else NAMES
        scores = [compare(level, r, options.size, **rules).score for r in rivals]
        margin = max(margin, *(max(s - s.low, s.high - s) for s in scores))
        cells = [level, *[""] * (not below), *(f"{s:.0%}" for s in scores)]
        print("|", " | ".join(cells), "|", flush=True)
    print(f"\nEach 95% interval is within {100 * margin:.1f} points of its figure.")


if __name__ == "__main__":
    main()
