"""What a learner steps through, on one core. The moves are made up beforehand."""

import os
from collections.abc import Iterator
from functools import partial

import numpy as np
from pettingzoo import AECEnv
from pettingzoo.classic.tictactoe import tictactoe

from benchmarks.measure import Row, calls, per_second, race, seconds
from naughts import Boards, rl, sample_games

STEPS, GAMES = 500, 200


def random_moves(boards: int) -> np.ndarray:
    """A row for each step. Each board plays one game after another."""
    games = sample_games(boards * STEPS // 5, seed=1).moves.reshape(boards, -1)
    return np.stack([row[row >= 0][:STEPS] for row in games], axis=1).astype(np.int64)


def replay(moves: list[np.ndarray], n: int) -> tuple[np.ndarray, ...]:
    for _ in range(n):
        boards = Boards(len(moves[0]))
        for cells in moves:
            seen = *boards.step(cells), boards.legal, boards.planes()
    return seen


def race_boards(boards: int) -> Iterator[Row]:
    from benchmarks.peers import pgx_steps  # JAX counts the cores as it loads.

    moves = random_moves(boards)
    ours, ways = partial(replay, list(moves)), list(pgx_steps.replays(moves))
    for way in ways:
        *rest, planes = way(1)
        seen = *rest, np.moveaxis(planes, -1, -3)
        for our, their in zip(ours(1), seen, strict=True):
            assert np.array_equal(our.ravel(), their.ravel())
    peers = {"pgx": min(ways, key=lambda way: min(seconds(way, 1) for _ in range(5)))}
    if boards == 1:  # With more, this way is the slower.
        whole = calls(lambda: pgx_steps.scan(moves[:, 0])[0].block_until_ready())
        peers["pgx, whole loop jitted"] = whole
    for name, peer in peers.items():
        job = f"A step of `Boards({boards})`, 3×3"
        yield race(job, ours, name, peer, figure=lambda r: per_second(r * moves.size))


def episodes(env: AECEnv, games: list[list[int]], n: int) -> list[float]:
    """The loop of PettingZoo's own docs. Return the rewards at the games' ends."""
    rewards = []
    for game in games * n:
        env.reset()
        moves = iter(game)
        for _ in env.agent_iter():
            _, reward, is_over, _, _ = env.last()
            if is_over:
                rewards.append(reward)
            env.step(next(moves, None))
    return rewards


def race_environment(peer: str, theirs: AECEnv) -> Row:
    games = [row[row >= 0].tolist() for row in sample_games(GAMES, seed=1).moves]
    steps = sum(len(game) + 2 for game in games)  # Each side has one more, to leave.
    ours, their = (partial(episodes, env, games) for env in (rl.env(), theirs))
    assert ours(1) == their(1)
    job = "A step of `rl.env`, 3×3"
    return race(job, ours, peer, their, figure=lambda rate: per_second(rate * steps))


def run() -> Iterator[Row]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    for boards in 1, 1024, 8192:
        yield from race_boards(boards)
    os.sched_setaffinity(0, cores)
    yield race_environment("PettingZoo, `raw_env`", tictactoe.raw_env())
    yield race_environment("PettingZoo, `env`", tictactoe.env())
