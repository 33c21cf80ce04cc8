"""How the speed changes with the vector path, the backend and the threads."""

from collections.abc import Iterator
from functools import partial
from unittest import mock

import naughts
from benchmarks.measure import Job, quietly, ratio, take_turns
from benchmarks.simulation import LARGER, games_from, play_games
from naughts import _backend, _pure

BEST_PATH = naughts.backend_info().simd
NARROWER = _backend.PATHS[: _backend.PATHS.index(BEST_PATH)][::-1]
HEADS = "job", *(f"`{path}` path" for path in NARROWER), "pure Python", "two threads"


def on_path(path: str, job: Job) -> Job:
    def switched(games: int) -> None:
        _backend.load(most=path)
        job(games)
        _backend.load(most=BEST_PATH)

    return switched


def in_pure_python(job: Job) -> Job:
    def mirrored(games: int) -> None:
        with mock.patch.object(_backend.kernels, "simulation", _pure.simulation):
            job(games)

    return mirrored


def on_fewer_instructions(job: Job, pure: Job) -> list[str]:
    usual, *others = take_turns(job, *(on_path(path, job) for path in NARROWER), pure)
    return [ratio(other, usual) for other in others]


def on_two_threads(job: Job) -> str:
    return ratio(*take_turns(partial(job, threads=2), job, round_seconds=1.0))


def run() -> Iterator[tuple[str, ...]]:
    slower = on_fewer_instructions(play_games, quietly(_pure.assignment.play_games))
    yield "`play_games`", *slower, on_two_threads(play_games)
    for name, position in LARGER.items():
        job = games_from(position)
        slower = on_fewer_instructions(job, in_pure_python(job))
        yield f"`simulate`, {name}", *slower, on_two_threads(job)
    blanks = [""] * (len(NARROWER) + 1)
    for name, position in LARGER.items():
        job = partial(games_from(position), x="hard", o="hard")
        yield f"`simulate`, `hard`, {name}", *blanks, on_two_threads(job)
