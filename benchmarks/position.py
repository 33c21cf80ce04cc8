"""A step of a user's own loop: list the moves, make one, and ask for the result."""

import random
from collections.abc import Iterator

from benchmarks.measure import Job, Row, per_second, race
from benchmarks.peers import open_spiel
from naughts import Position

GRIDS = {"3×3": Position.empty(), "15×15 k=5": Position.empty(15, k=5)}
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


def run() -> Iterator[Row]:
    for name, empty in GRIDS.items():
        games = [random_game(empty, random.Random(seed)) for seed in range(GAMES)]
        steps = sum(map(len, games))
        yield race(
            f"A step of `Position`, {name}",
            replays(empty, games),
            "OpenSpiel",
            open_spiel.replays(empty, games),
            figure=lambda rate, steps=steps: per_second(rate * steps),
        )
