"""solve and best_move."""

from collections.abc import Callable, Iterator
from statistics import median

import pyspiel
from open_spiel.python.algorithms import minimax

from benchmarks import peers
from benchmarks.measure import Row, seconds
from naughts import Position, best_move, solve

MOVE_SECONDS = 0.1
MATCH_GAMES = 40


def median_time(call: Callable[..., object], *arguments: object) -> float:
    return median(seconds(lambda _: call(*arguments), 1) for _ in range(3))


def points_against_mcts(side: str, seed: int) -> float:
    """One game of 9x9 k=5 against OpenSpiel's C++ bot, on the same clock."""
    game = peers.open_spiel_grid(9, 5)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(
        game, evaluator, 2.0, 10**9, 1000, True, seed, False,
        max_wall_clock_time=MOVE_SECONDS,
    )  # fmt: skip
    state, position = game.new_initial_state(), Position.empty(9, k=5)
    while position.winner() == "-":
        if position.to_move == side:
            move = best_move(position, seconds=MOVE_SECONDS, seed=seed)
        else:
            move = bot.step(state)
        state.apply_action(move)
        position = position.play(move)
    assert state.is_terminal()
    return (state.returns()["XO".index(side)] + 1) / 2


def run() -> Iterator[Row]:
    theirs = median_time(minimax.alpha_beta_search, peers.open_spiel_grid(4, 3))
    for rows, cols, k in ((4, 4, 4), (5, 5, 4), (5, 6, 4), (6, 6, 4), (6, 6, 5)):
        ours = median_time(solve, Position.empty(rows, cols, k=k))
        job, peer = f"`solve`, {rows}×{cols} k={k}", "OpenSpiel on 4×4 k=3"
        yield Row(
            job, peer, f"{1000 * ours:.1f} ms", f"{theirs:.1f} s", theirs / ours, 4
        )

    points = sum(points_against_mcts("XO"[n % 2], n) for n in range(MATCH_GAMES))
    scores = f"{points:g} points", f"{MATCH_GAMES - points:g} points"
    share = 100 * points / MATCH_GAMES
    yield Row("`best_move`, 9×9 k=5", "OpenSpiel `MCTSBot`", *scores, share, 90, "%")
