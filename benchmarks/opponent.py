"""The strength of best_move, in matches at Gomoku."""

import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from benchmarks.measure import Row
from benchmarks.peers import emacs
from naughts import Position, best_move

OPENINGS = 50

Player = Callable[[Position], int]


def openings() -> Iterator[Position]:
    """Four marks at random, in the middle 7x7 of 15x15."""
    luck = Random(1)
    middle = [row * 15 + col for row in range(4, 11) for col in range(4, 11)]
    for _ in range(OPENINGS):
        position = Position.empty(15, k=5)
        for cell in luck.sample(middle, 4):
            position = position.play(cell)
        yield position


def match(job: str, ours: Player, peer: str, theirs: Player) -> Row:
    """Each opening is played from both sides."""
    results: Counter[str] = Counter()
    for opening in openings():
        for side in "XO":
            position = opening
            while (winner := position.winner()) == "-":
                player = ours if position.to_move == side else theirs
                position = position.play(player(position))
            results[{side: "won", "D": "drawn"}.get(winner, "lost")] += 1
    score = (results["won"] + results["drawn"] / 2) / results.total()
    record = ", ".join(f"{results[key]} {key}" for key in ("won", "drawn", "lost"))
    return Row(job, f"{score:.0%}: {record}", peer)


def run() -> Iterator[Row]:
    quick, quicker = (partial(best_move, seconds=s) for s in (0.1, 0.01))
    yield match("`best_move`, 0.1 s", quick, "itself, 0.01 s", quicker)
    if not shutil.which("emacs"):
        print("Emacs is not installed, so its matches are left out.", file=sys.stderr)
        return
    with emacs.player() as theirs:
        yield match("`best_move`, 0.1 s", quick, "Emacs", theirs)
        yield match("`best_move`, 0.01 s", quicker, "Emacs", theirs)
