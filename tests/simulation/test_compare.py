"""compare, and its intervals."""

import math
import pickle
import random
import threading
from collections import Counter
from functools import cache, partial

import numpy as np
import pytest

import reference
from helpers import assert_near, first_cell, first_cells, interrupt, python
from naughts import Position, batched, compare
from naughts.tally import Pairs, comparison_of

SIX = Position.empty(6, k=4)


def last_cell(position):
    return position.open_slots()[-1]


@batched
def last_cells(boards):
    cells = boards.reshape(len(boards), -1)
    return cells.shape[1] - 1 - (cells[:, ::-1] == 0).argmax(axis=1)


def true_score(a, b, start, opening):
    """By plain recursion. Each player is a function, or "random"."""

    @cache
    def for_x(position, x, o, opening):
        grid = position.marks, position.rows, position.cols, position.k
        if (result := reference.winner(*grid)) != "-":
            return {"X": 1, "D": 0.5, "O": 0}[result]
        player = "random" if opening else x if position.to_move == "X" else o
        cells = position.open_slots() if player == "random" else [player(position)]
        left = max(opening - 1, 0)
        return sum(for_x(position.play(c), x, o, left) for c in cells) / len(cells)

    return (for_x(start, a, b, opening) + 1 - for_x(start, b, a, opening)) / 2


@pytest.mark.parametrize("start", ["---/---/---", "-X-/---/---", "XX-/O--/--O"])
@pytest.mark.parametrize("opening", [0, 1, 4])
@pytest.mark.parametrize(
    ("a", "b", "plain_b"),
    [
        (first_cell, "random", "random"),
        (first_cells, "random", "random"),
        (first_cells, last_cells, last_cell),
        (first_cells, last_cell, last_cell),
    ],
)
def test_the_score_is_that_of_plain_recursion(start, opening, a, b, plain_b):
    start = Position.parse(start)
    found = compare(a, b, start, pairs=600, opening=opening, seed=1)
    assert_near(600 * found.score, 600, true_score(first_cell, plain_b, start, opening))
    assert found.score.value == (found.wins + found.draws / 2) / 1200
    assert found.games == 1200


@pytest.mark.parametrize(("a", "b"), [(first_cell, "random"), (first_cells, "random")])
def test_the_interval_holds_the_true_score_19_times_in_20(a, b):
    truth = true_score(first_cell, b, Position.empty(), 2)
    runs = (compare(a, b, pairs=25, seed=seed).score for seed in range(400))
    assert 370 <= sum(score.low <= truth <= score.high for score in runs) <= 394


@pytest.mark.parametrize(
    "weights",
    [(1, 2, 1), (3, 90, 7), (1, 4, 5), (0, 1, 9), (0, 4, 96), (1, 0, 99)],
    ids=str,
)
def test_so_it_does_for_close_and_for_uneven_players(weights):
    kinds, truth = [(0, 0), (1, 0), (1, 1)], np.average([0, 0.5, 1], weights=weights)
    runs = (Pairs(random.choices(kinds, weights, k=200)) for _ in range(1000))
    scores = [comparison_of(pairs, 1).score for pairs in runs]
    held = sum(score.low <= truth <= score.high for score in scores)
    assert 930 <= held <= (975 if truth < 0.96 else 999)


@pytest.mark.parametrize("player", [first_cell, first_cells])
@pytest.mark.parametrize("opening", [2, 3, 8])
def test_both_games_of_a_pair_have_one_opening(player, opening):
    found = compare(player, player, opening=opening, seed=1)
    assert found.wins == found.losses > 0
    assert 0.49 < found.score.low < found.score.value == 0.5  # So no pair is uneven.


@pytest.mark.parametrize("wrap", [lambda f: f, batched])
def test_openings_are_uniform(wrap):
    def note(given):
        boards = np.asarray(given).reshape(-1, 9)
        seen.update(map(tuple, boards[np.abs(boards).sum(axis=1) == 2]))
        return first_cells(boards).squeeze()[()]

    seen = Counter()
    compare(wrap(note), "random", pairs=1500, seed=1)
    assert len(seen) == 72
    for count in seen.values():
        assert_near(count, 1500, 1 / 72)


@pytest.mark.parametrize("other", ["medium", 2, last_cells])
def test_a_batched_player_is_asked_about_all_the_games_at_once(other):
    sizes = []
    player = batched(lambda boards: sizes.append(len(boards)) or first_cells(boards))
    compare(player, other, SIX, pairs=30, seed=1)
    assert sizes[0] == 30
    assert len(sizes) <= 34


@pytest.mark.compiled
@pytest.mark.parametrize("sides", [("medium", "easy"), (1, "easy"), (first_cells, 1)])
def test_one_seed_gives_one_result(on_both, pace, sides):
    pace(20)
    runs = [partial(compare, *sides, SIX, pairs=5, threads=n) for n in (1, 3)]
    found = runs[0]()
    for run in runs:
        assert list(on_both(partial(run, seed=found.seed))) == [found] * 2


@pytest.mark.parametrize(
    ("sides", "threads", "is_shared"),
    [((1, 2), None, True), ((1, 2), 1, False), ((first_cell, 2), None, False)],
)
def test_searches_use_the_cores(pace, threads_started, sides, threads, is_shared):
    pace(20)
    compare(*sides, SIX, pairs=5, threads=threads)
    assert bool(threads_started) == is_shared


def test_progress(pace):
    def note(so_far):
        assert threading.current_thread() is threading.main_thread()
        history.append(so_far)

    pace(20)
    history = []
    found = compare(1, "easy", SIX, pairs=8, progress=note)
    games = [so_far.games for so_far in history]
    assert games == sorted({0, 2, *games})
    assert history[-1] == found
    assert str(history[0].score) == "50.0% (0.0% to 100.0%)"


def test_elo():
    elo = comparison_of(Pairs({(1, 1): 100, (1, 0): 100}), 1).elo
    assert (elo.value, float(elo)) == (pytest.approx(190.85, abs=0.01), elo.value)
    assert str(elo) == "+191 (+158 to +223)"
    sweep = comparison_of(Pairs({(1, 1): 200}), 1)
    assert str(sweep).startswith("400 won, 0 drawn, 0 lost: score 100.0% (98.5% to 100")
    assert 700 < sweep.elo.low < sweep.elo.value == sweep.elo.high == math.inf
    assert comparison_of(Pairs({(0, 0): 1}), 1).elo.value == -math.inf
    assert str(pickle.loads(pickle.dumps(sweep))) == str(sweep)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"a": "robot"}, ValueError, "a must be 'random'"),
        ({"b": None}, TypeError, "b must be 'random'"),
        ({"start": "---------"}, TypeError, "start must be a Position"),
        ({"start": Position.parse("XXX/OO-/---")}, ValueError, "a game that is over"),
        ({"pairs": -1}, ValueError, "pairs must be from 0"),
        ({"pairs": 1.5}, TypeError, "pairs must be a whole number"),
        ({"opening": 9}, ValueError, "opening must be from 0 to 8, not 9"),
        ({"threads": 0}, ValueError, "threads must be at least 1"),
        ({"progress": 1}, TypeError, "not callable"),
        ({"a": lambda _: 9}, ValueError, "X's strategy returned 9"),
    ],
)
def test_mistakes(arguments, error, cause):
    with pytest.raises(error, match=cause):
        compare(**{"a": "easy", "b": "easy"} | arguments)


def test_it_needs_no_numpy():
    script = (
        "import sys; sys.modules['numpy'] = None; from naughts import *\n"
        "print(compare('easy', 'medium').games)\n"
        "for b in 'easy', 1, lambda p: p.open_slots()[0]: print(compare(2, b).games)"
    )
    assert python("-c", script).stdout.split() == ["400"] * 4


def test_ctrl_c():
    interrupt("naughts.compare(3, 4, naughts.Position.empty(9, k=5), pairs=1e9)")
