"""Random games in OpenSpiel's C++."""

import random
import time
from collections.abc import Callable

import pyspiel

from benchmarks.measure import Job, Timed
from naughts import Position


def fastest_game(empty: Position) -> pyspiel.Game:
    """`mnk` plays these too, but rescans the whole grid at every move."""
    if empty == Position.empty():
        return pyspiel.load_game("tic_tac_toe")
    return pyspiel.load_game("gomoku", {"size": empty.rows, "connect": empty.k})


def check_rules(game: pyspiel.Game, empty: Position) -> None:
    for seed in range(200):
        state, position, rng = game.new_initial_state(), empty, random.Random(seed)
        while not state.is_terminal():
            assert state.legal_actions() == position.open_slots()
            state.apply_action(cell := rng.choice(state.legal_actions()))
            position = position.play(cell)
        assert position.winner() == {1: "X", -1: "O", 0: "D"}[state.returns()[0]]


def rollouts(empty: Position) -> Job:
    """A search of one simulation, whose evaluator plays n games inside C++."""
    game = fastest_game(empty)
    check_rules(game, empty)

    def play(games: int) -> object:
        evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)
        return bot.mcts_search(game.new_initial_state())

    return play


def tree_search(
    empty: Position, iterations: int, exploration: float
) -> Callable[[], int]:
    """Its C++ UCT, with one rollout a leaf, and without proving results."""
    game = fastest_game(empty)
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(
        game, evaluator, exploration, iterations, 1000, False, 1, False
    )
    assert bot.mcts_search(game.new_initial_state()).explore_count == iterations
    return lambda: bot.step(game.new_initial_state())


def step(states: list[pyspiel.State], games: list[list[int]]) -> None:
    """A state changes in place, so its methods can be looked up once a game."""
    for state, moves in zip(states, games, strict=True):
        legal, apply, over = (
            state.legal_actions,
            state.apply_action,
            state.is_terminal,
        )
        for cell in moves:
            legal()
            apply(cell)
            over()


def replays(empty: Position, games: list[list[int]]) -> Job:
    """Step through the games from Python. Making and freeing states is not timed."""
    game = fastest_game(empty)
    check_rules(game, empty)

    def replay_once() -> float:
        states = [game.new_initial_state() for _ in games]
        start = time.perf_counter()
        step(states, games)
        return time.perf_counter() - start

    return lambda n: Timed(sum(replay_once() for _ in range(n)))


def games_between(empty: Position, x: Callable[..., int], o: Callable[..., int]) -> Job:
    """Count the results of two functions, each from a state to an action."""
    game = fastest_game(empty)
    check_rules(game, empty)

    def play(games: int) -> tuple[int, int, int]:
        counts, new_state = {1.0: 0, -1.0: 0, 0.0: 0}, game.new_initial_state
        for _ in range(games):
            state, mover, waiter = new_state(), x, o
            apply, over = state.apply_action, state.is_terminal
            while not over():
                apply(mover(state))
                mover, waiter = waiter, mover
            counts[state.player_return(0)] += 1
        return counts[1.0], counts[-1.0], counts[0.0]

    return play
