"""Runs that are added up share no random bits, or their interval would be false."""

import multiprocessing
import pickle
import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from helpers import first_cell, python
from naughts import (
    Position,
    batched,
    choose_move,
    choose_moves,
    exact_odds,
    rollouts,
    sample_games,
    simulate,
)
from naughts.simulation._turns import Turns

FOUR, SIX = Position.empty(4, k=4), Position.empty(6, k=4)
SEEDS = range(400)
UNRELATED = 4 / len(SEEDS) ** 0.5  # Four standard errors of a correlation.


def assert_unrelated(one, other):
    samples = ([int(run(seed)) for seed in SEEDS] for run in (one, other))
    assert abs(statistics.correlation(*samples)) < UNRELATED


@pytest.mark.compiled
def test_the_interval_of_a_sum_over_the_openings_holds_the_true_rate():
    chance, starts = exact_odds(FOUR).x_wins, list(map(FOUR.play, range(16)))
    rates = [sum(simulate(1000, p, seed=seed) for p in starts).x_rate for seed in SEEDS]
    assert 0.92 < statistics.mean(r.low <= chance <= r.high for r in rates) < 0.99


@pytest.mark.compiled
@pytest.mark.parametrize(
    "run",
    [
        lambda p, seed: simulate(20, p, seed=seed).x_wins,
        lambda p, seed: simulate(20, p, x="easy", seed=seed).x_wins,
        lambda p, seed: simulate(2, p, o=first_cell, seed=seed).x_wins,
        lambda p, seed: sample_games(1, p, seed=seed).moves[0, 0],
        lambda p, seed: rollouts([p], 20, seed=seed)[0, 0],
        lambda p, seed: choose_moves([p], "random", seed=seed)[0],
        lambda p, seed: choose_move(p, "random", seed=seed),
    ],
)
@pytest.mark.parametrize(
    "other", [SIX.play(5), Position.empty(6, k=5).play(0)], ids=range(2)
)
def test_different_positions(run, other):
    assert_unrelated(partial(run, SIX.play(0)), partial(run, other))


@pytest.mark.compiled
@pytest.mark.parametrize(
    "run",
    [
        lambda x, seed: simulate(20, FOUR, x=x, o="easy", seed=seed).x_wins,
        lambda x, seed: sample_games(1, FOUR, x=x, seed=seed).moves[0, 0],
        lambda x, seed: rollouts([FOUR], 20, x=x, seed=seed)[0, 0],
        lambda x, seed: choose_move(FOUR, x, seed=seed),
    ],
)
def test_different_names(run):
    assert_unrelated(partial(run, "easy"), partial(run, "medium"))


def opening_at(cell, position):
    return cell if "X" not in position.marks else first_cell(position)


def as_batched(strategy):
    return batched(lambda boards: [strategy(Position.parse(b)) for b in boards])


@pytest.mark.parametrize("form", [lambda strategy: strategy, as_batched])
def test_different_functions_of_one_name(form):
    def reply(cell, seed):
        x = form(partial(opening_at, cell))
        return sample_games(1, x=x, seed=seed).moves[0, 1]

    assert_unrelated(partial(reply, 7), partial(reply, 8))


class Carrier:
    def __init__(self, draw):
        self.inside = {"draws": [draw]}

    def __call__(self, position):
        cells = position.open_slots()
        return cells[int(self.inside["draws"][0]() * len(cells))]


@pytest.mark.parametrize(
    "make", [random.Random, np.random.default_rng, np.random.RandomState]
)
def test_each_copy_of_a_strategy_has_fresh_draws_and_the_original_is_kept(make):
    strategy, state = Carrier(make(1).random), random.getstate()
    task = pickle.dumps(Turns(SIX, (strategy, strategy), 0, 9))
    assert len({tuple(pickle.loads(task)(0, 30)) for _ in range(3)}) == 3
    assert strategy.inside["draws"][0]() == make(1).random()
    assert random.getstate() == state


def test_threads_use_the_strategy_itself():
    def run(**how):
        return simulate(20, x=Carrier(random.Random(1).random), seed=1, **how)

    with ThreadPoolExecutor(1) as executor:
        assert run(executor=executor) == run()


SCRIPT = """
import multiprocessing, random, sys, numpy, naughts
from concurrent.futures import ProcessPoolExecutor
random.seed(1), numpy.random.seed(1)
shared, helpers = numpy.random.default_rng(1), [random.Random(1)]

def of_the_module(position):
    return max(position.open_slots(), key=lambda cell: shared.random())

def of_a_helper(position):
    return helpers[0].choice(position.open_slots())

def of_random(position):
    return random.choice(position.open_slots())

def of_numpy(position):
    return numpy.random.choice(position.open_slots())

class Player:
    luck = random.Random(1)
    def __call__(self, position):
        return self.luck.choice(position.open_slots())

def tallies():
    start = naughts.Position.empty(6, k=4)
    for x in of_the_module, of_a_helper, of_random, of_numpy, Player():
        with ProcessPoolExecutor(1, multiprocessing.get_context(sys.argv[1])) as pool:
            yield naughts.simulate(50, start, x=x, o=x, seed=1, executor=pool)

if __name__ == "__main__":
    print(*(one == other for one, other in zip(tallies(), tallies())))
"""


@pytest.mark.parametrize(
    "method", sorted({"spawn", "fork"} & set(multiprocessing.get_all_start_methods()))
)
def test_two_workers_do_not_repeat_each_others_draws(tmp_path, method):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    assert python(script, method).stdout.split() == ["False"] * 5
