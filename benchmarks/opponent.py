"""The strength of best_move, in matches at Gomoku."""

import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial, reduce

from benchmarks.measure import Row
from benchmarks.peers import emacs
from naughts import Position, best_move

# Four moves at random in the middle 7x7 of 15x15. Many such openings give one side a
# quick win. From these, best_move took 45 moves or more against itself, twice.
OPENINGS = [
    (110, 94, 139, 155), (68, 82, 110, 98), (68, 82, 159, 99),
    (79, 66, 84, 95), (70, 85, 145, 100), (69, 97, 95, 111),
    (83, 81, 100, 99), (130, 96, 139, 124), (95, 97, 98, 112),
    (83, 113, 139, 126), (68, 113, 143, 128), (69, 68, 157, 115),
    (70, 81, 142, 126), (64, 65, 115, 100), (79, 83, 142, 128),
    (109, 95, 156, 124), (97, 80, 140, 127), (145, 130, 156, 143),
    (64, 81, 140, 125), (82, 128, 139, 154), (115, 83, 144, 129),
    (64, 80, 70, 84), (98, 127, 140, 142), (82, 128, 143, 129),
    (109, 80, 115, 142), (85, 81, 140, 111), (81, 65, 111, 80),
    (99, 112, 157, 129), (139, 125, 145, 158), (82, 110, 142, 113),
    (80, 96, 99, 98), (98, 81, 109, 96), (110, 127, 159, 156),
    (94, 95, 158, 125), (69, 68, 154, 80), (84, 68, 157, 85),
    (98, 114, 156, 158), (82, 99, 144, 114), (96, 113, 158, 127),
    (125, 126, 154, 155), (130, 112, 154, 157), (80, 125, 142, 126),
    (80, 95, 128, 127), (94, 84, 100, 109), (95, 110, 157, 125),
    (98, 128, 155, 142), (66, 82, 140, 112), (115, 95, 126, 125),
    (80, 97, 100, 99), (129, 139, 155, 141),
]  # fmt: skip

Player = Callable[[Position], int]


def match(job: str, ours: Player, peer: str, theirs: Player) -> Row:
    """Each opening is played from both sides."""
    results: Counter[str] = Counter()
    for opening in OPENINGS:
        for side in "XO":
            position = reduce(Position.play, opening, Position.empty(15, k=5))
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
