"""A step of a user's own loop: list the moves, make one, and ask for the result.

Also reading a board from an array, which such a loop does once a game or a move.
"""

import random
from collections.abc import Iterator
from functools import partial, reduce

import numpy as np

from benchmarks.measure import Job, Row, calls, per_second, race
from benchmarks.peers import older, open_spiel
from naughts import Position

GRIDS = {"3×3": Position.empty(), "15×15 k=5": Position.empty(15, k=5)}
PEERS = {
    "OpenSpiel, bound": open_spiel.step_bound,
    "OpenSpiel": open_spiel.step_plainly,
}
GAMES = 200


def random_game(position: Position, rng: random.Random) -> list[int]:
    moves = []
    while position.winner() == "-":
        moves.append(rng.choice(position.open_slots()))
        position = position.play(moves[-1])
    return moves


def replays(empty: Position, games: list[list[int]]) -> Job:
    def replay(n: int) -> None:
        for moves in games * n:
            position = empty
            for cell in moves:
                position.open_slots()
                position = position.play(cell)
                position.winner()

    return replay


def race_parse(name: str, empty: Position) -> Row:
    moves = random_game(empty, random.Random(1))
    position = reduce(Position.play, moves[: len(moves) // 2], empty)
    ours = calls(partial(Position.parse, k=empty.k), np.asarray(position))
    theirs = older.repeats(
        f"Position.parse(board, k={empty.k})", f"board = numpy.asarray({position!r})"
    )
    return race(f"`Position.parse`, `int8`, {name}", ours, older.NAME, theirs)


def run() -> Iterator[Row]:
    for name, empty in (GRIDS | {"6×6 k=4": Position.empty(6, k=4)}).items():
        yield race_parse(name, empty)
    for name, empty in GRIDS.items():
        games = [random_game(empty, random.Random(seed)) for seed in range(GAMES)]
        steps = sum(map(len, games))
        for peer, step in PEERS.items():
            yield race(
                f"A step of `Position`, {name}",
                replays(empty, games),
                peer,
                open_spiel.replays(empty, games, step),
                figure=lambda rate, steps=steps: per_second(rate * steps),
            )
