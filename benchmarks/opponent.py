"""The strength of best_move, in matches at Gomoku."""

import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial, reduce
from random import Random

from benchmarks.measure import Row
from benchmarks.peers import emacs
from naughts import Position, best_move

OPENINGS = 50
SHORTEST_FAIR_GAME = 45

Player = Callable[[Position], int]


def finish(position: Position, players: dict[str, Player]) -> Position:
    while position.winner() == "-":
        position = position.play(players[position.to_move](position))
    return position


@cache
def openings() -> list[Position]:
    """Four marks at random in the middle 7x7, unless they give one side a quick win."""
    luck, found = Random(1), []
    middle = [row * 15 + col for row in range(4, 11) for col in range(4, 11)]
    judges = [partial(best_move, playouts=2000, seed=seed) for seed in range(2)]
    while len(found) < OPENINGS:
        opening = reduce(Position.play, luck.sample(middle, 4), Position.empty(15, k=5))
        ends = (finish(opening, dict.fromkeys("XO", judge)) for judge in judges)
        if all(225 - len(end.open_slots()) >= SHORTEST_FAIR_GAME for end in ends):
            found.append(opening)
    return found


def match(job: str, ours: Player, peer: str, theirs: Player) -> Row:
    """Each opening is played from both sides."""
    results: Counter[str] = Counter()
    for opening in openings():
        for side, other in ("XO", "OX"):
            winner = finish(opening, {side: ours, other: theirs}).winner()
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
