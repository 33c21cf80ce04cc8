import dataclasses
import pickle
import random
import tracemalloc
from collections import Counter
from functools import partial

import numpy as np
import pytest

import reference
from helpers import assert_near, first_cell, interrupt, random_position
from naughts import Position, arrays, sample_games, simulate, solve

LEVELS = ["random", "easy", "medium"]


def replay(games, position, x="random", o="random"):
    """Hold every move and result to the naive rules."""
    shape = position.rows, position.cols, position.k
    assert games.moves.shape[1] == position.marks.count("-")
    for row, winner in zip(games.moves.tolist(), games.winners, strict=True):
        marks = position.marks
        while reference.winner(marks, *shape) == "-":
            mark = "X" if marks.count("X") == marks.count("O") else "O"
            cell = row.pop(0)
            assert cell in reference.choices(marks, *shape, x if mark == "X" else o)
            marks = marks[:cell] + mark + marks[cell + 1 :]
        assert winner == reference.winner(marks, *shape)
        assert set(row) <= {-1}


def test_the_shape_and_types(backend):
    games = sample_games(70, seed=4)
    assert (games.moves.shape, games.moves.dtype) == ((70, 9), np.int16)
    assert (games.winners.shape, games.winners.dtype) == ((70,), "U1")
    assert games.seed == 4
    assert pickle.loads(pickle.dumps(games)) == games
    assert dataclasses.replace(sample_games(70, seed=5), seed=4) != games
    unseeded = sample_games(70)
    assert sample_games(70, seed=unseeded.seed) == unseeded


@pytest.mark.parametrize(
    "shape", [(3, 3, 3), (4, 5, 4), (8, 8, 4), (5, 13, 4), (3, 24, 9)], ids=str
)
@pytest.mark.parametrize(
    ("x", "o"), [("random", "random"), ("easy", "medium"), ("medium", "random")]
)
def test_the_games_are_real(shape, x, o):
    for moves in (0, 3):
        position = random_position(*shape, moves)
        replay(sample_games(12, position, x=x, o=o, seed=1), position, x, o)


@pytest.mark.parametrize("x", [first_cell, "hard"])
def test_so_are_those_of_a_function_or_a_search(backend, x):
    position = Position.parse("---/-X-/---")
    games = sample_games(70, position, x=x, o="medium", seed=1)
    replay(games, position, o="medium")
    tally = simulate(70, position, x=x, o="medium", seed=1)
    assert Counter(games.winners) == +Counter(
        X=tally.x_wins, O=tally.o_wins, D=tally.draws
    )


@pytest.mark.compiled
def test_backends_agree_on_endgames_where_a_search_makes_no_mistake(on_both, reached):
    for _ in range(25):
        shape = random.choice([(3, 3, 3), (3, 4, 3), (4, 4, 4), (5, 6, 5)])
        marks = shape[0] * shape[1] - random.randint(4, 8)
        start = random_position(*shape, marks)
        sides = [random.choice(["hard", "computer"]), random.choice([*LEVELS, "hard"])]
        x, o = random.sample(sides, 2)
        pure, compiled = on_both(partial(sample_games, 5, start, x=x, o=o, seed=1))
        assert pure == compiled, (start, x, o)
        for moves, result in zip(pure.moves.tolist(), pure.winners, strict=True):
            position = start
            for cell in moves[: sum(cell >= 0 for cell in moves)]:
                after = position.play(cell)
                if (x if position.to_move == "X" else o) not in LEVELS:
                    assert solve(after).winner == solve(position).winner
                position = after
            assert position.winner() == result
        reached(len(np.unique(pure.moves, axis=0)) > 1)


@pytest.mark.compiled
def test_backends_and_instruction_sets_agree_on_any_position(everywhere, reached):
    for _ in range(80):
        rows, cols = random.randint(3, 11), random.randint(3, 11)
        k = random.randint(3, max(rows, cols))
        position = random_position(rows, cols, k, random.randrange(rows * cols))
        games = random.randint(1, 600 if rows * cols <= 64 else 20)
        x, o = random.choices(LEVELS, k=2)
        run = partial(sample_games, games, position, x=x, o=o, seed=5)
        pure, *compiled = everywhere(run)
        assert all(sample == pure for sample in compiled), (position, x, o)
        reached(len(set(pure.winners)) > 1)


@pytest.mark.compiled
@pytest.mark.parametrize("x", ["random", "medium"])
@pytest.mark.parametrize(
    ("shape", "games"),
    [
        ((3, 3, 3), 9000), ((3, 42, 3), 600), ((15, 15, 5), 300), ((3, 64, 8), 20),
        ((20, 20, 9), 9), ((64, 3, 17), 9), ((64, 64, 5), 17), ((64, 64, 64), 1),
    ],
    ids=str,
)  # fmt: skip
def test_they_agree_on_large_grids_and_across_blocks(on_both, shape, games, x):
    position = random_position(*shape, moves=1)
    pure, compiled = on_both(partial(sample_games, games, position, x=x, seed=1))
    assert pure == compiled


@pytest.mark.compiled
def test_every_3x3_game_comes_as_often_as_it_should():
    games = sample_games(3_000_000, seed=1)
    numbers = (games.moves + 1) @ 10 ** np.arange(9)
    _, firsts, counts = np.unique(numbers, return_index=True, return_counts=True)
    orders = np.array([1, 1, 2, 6, 24])[(games.moves[firsts] < 0).sum(axis=1)]
    expected = 3_000_000 * orders / 362_880
    assert 255_168 - 100 < len(counts) <= 255_168
    assert ((counts - expected) ** 2 / expected).mean() == pytest.approx(1, abs=0.015)


@pytest.mark.compiled
def test_on_a_shuffled_grid_every_cell_is_as_likely_at_every_turn():
    moves = sample_games(60_000, Position.empty(11, k=11), seed=1).moves
    counts = np.array([np.bincount(turn[turn >= 0], minlength=121) for turn in moves.T])
    expected = counts.mean(axis=1, keepdims=True)
    assert ((counts - expected) ** 2 / expected).mean() == pytest.approx(1, abs=0.05)


@pytest.mark.compiled
def test_and_the_results_match_the_known_odds():
    results = Counter(
        sample_games(300_000, Position.empty(5, k=4), seed=1).winners.tolist()
    )
    assert_near(results["X"], 300_000, 777420641323 / 1472412942000)
    assert_near(results["D"], 300_000, 339543 / 5200300)


@pytest.mark.parametrize("side", [5, 9])
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_cell_that_wins_twice_over_is_no_likelier(backend, side, level):
    last = "O---O" if level == "easy" else "O----"  # X is to win, or O to block.
    rows = ["XX---", "O-X--", "--X-O", "-----", last, *[""] * (side - 5)]
    position = Position.parse([row.ljust(side, "-") for row in rows])
    cells = reference.choices(position.marks, side, side, 3, level)
    games = sample_games(2000, position, x=level, o=level, seed=1)
    counts = Counter(games.moves[:, 0].tolist())
    assert sorted(counts) == cells
    assert 2 in cells
    assert 1 < len(cells) < 9
    for cell in cells:
        assert_near(counts[cell], 2000, 1 / len(cells))


@pytest.mark.parametrize("x", ["random", first_cell])
def test_how_much_is_played_at_once_changes_nothing(monkeypatch, x):
    run = partial(sample_games, 400, Position.empty(20), x=x, seed=1)
    whole = run()
    monkeypatch.setattr(arrays._samples, "CELLS_AT_ONCE", 1)
    assert run() == whole
    assert len(np.unique(whole.moves[:, 1:6:2], axis=0)) > 390


@pytest.mark.parametrize(
    ("text", "winner"), [("XXX/OO-/---", "X"), ("OXO/XXO/XOX", "D")]
)
def test_a_finished_game(text, winner):
    games = sample_games(2, Position.parse(text))
    assert games.moves.tolist() == [[-1] * text.count("-")] * 2
    assert games.winners.tolist() == [winner] * 2


def test_no_games():
    games = sample_games(0)
    assert (games.moves.shape, games.winners.shape) == ((0, 9), (0,))


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("games", -1, ValueError),
        ("games", 1.5, TypeError),
        ("position", "---------", TypeError),
        ("x", "best", ValueError),
        ("o", 1.5, TypeError),
        ("seed", "1", TypeError),
    ],
)
def test_bad_arguments(name, value, error):
    with pytest.raises(error, match=f"{name} must"):
        sample_games(**{"games": 1, name: value})


@pytest.mark.compiled
@pytest.mark.parametrize("side", [3, 9])
def test_memory_is_little_more_than_the_result(monkeypatch, side):
    # With no GIL, any thread takes memory for every function that pytest has loaded.
    monkeypatch.setattr("naughts.simulation._schedule.usable_cores", lambda: 1)
    tracemalloc.start()
    games = sample_games(5_000_000 // side**2, Position.empty(side))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 1 <= peak / (games.moves.nbytes + games.winners.nbytes) < 1.05


def test_ctrl_c():
    interrupt("naughts.sample_games(10**4, naughts.Position.empty(64, k=40), x='easy')")
