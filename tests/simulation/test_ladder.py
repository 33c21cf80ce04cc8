import random
from functools import cache

import numpy as np
import pytest

from helpers import first_cells, random_position
from naughts import (
    Position,
    choose_move,
    choose_moves,
    rollout,
    rollouts,
    sample_games,
    simulate,
)

GOMOKU = Position.empty(15, k=5)


@pytest.mark.compiled
@pytest.mark.parametrize("level", range(1, 9))
def test_each_level_beats_one_that_is_two_below(level):
    """benchmarks/ladder.py measures the single steps, which takes many more games."""
    as_x = simulate(12, GOMOKU, x=level + 2, o=level, seed=1)
    as_o = simulate(12, GOMOKU, x=level, o=level + 2, seed=2)
    assert as_x.x_wins + as_o.o_wins > 2 * (as_x.o_wins + as_o.x_wins)


def test_on_3x3_level_1_is_easy_to_beat(backend):
    assert simulate(40, x="medium", o=1, seed=1).x_wins > 15


@pytest.mark.parametrize("side", "XO")
def test_on_3x3_level_10_never_loses(side):
    @cache
    def results(position):
        if position.winner() != "-":
            return {position.winner()}
        cells = position.open_slots()
        if position.to_move == side:
            cells = [choose_move(position, 10, seed=random.getrandbits(32))]
        return set().union(*(results(position.play(cell)) for cell in cells))

    assert results(Position.empty()) == {side, "D"}


def test_a_low_level_overlooks_a_threat_but_takes_a_win_and_stays_close():
    threat = Position.parse("XX--/O---/----/----")
    assert len({choose_move(threat, 1, seed=seed) for seed in range(40)}) > 2
    assert {choose_move(threat.play(5), 1, seed=seed) for seed in range(20)} == {2}
    corner = Position.empty(9, k=5).play(0)
    assert {choose_move(corner, 1, seed=seed) for seed in range(30)} == {1, 9, 10}


@pytest.mark.compiled
@pytest.mark.parametrize("level", [1, 10])
def test_games_vary_by_more_than_symmetry(level):
    def opening():
        position = GOMOKU
        for _ in range(6):
            seed = random.getrandbits(32)
            position = position.play(choose_move(position, level, seed=seed))
        return str(position.canonical())

    assert len({opening() for _ in range(12)}) > 8


@pytest.mark.compiled
@pytest.mark.parametrize("shape", [(3, 3, 3), (3, 30, 4), (9, 9, 5)], ids=str)
def test_backends_agree(on_both, shape):
    position = random_position(*shape, moves=4)
    pure, compiled = on_both(
        lambda: [choose_move(position, n, seed=n) for n in range(1, 8)]
    )
    assert pure == compiled


def test_a_level_works_wherever_a_strategy_does():
    """On 3x3, where it must not be taken for a perfect player."""
    board = [Position.empty()]
    assert simulate(20, x="hard", o=1, seed=1).x_wins
    assert simulate(20, x=first_cells, o=1, seed=1).x_wins
    assert "X" in sample_games(20, x="hard", o=1, seed=1).winners
    assert "X" in {rollout(Position.empty(), x="hard", o=1) for _ in range(20)}
    assert rollouts(board, 20, x="hard", o=1, seed=1)[0, 0]
    assert choose_moves([Position.parse("XX-/OO-/---")], 1).tolist() == [2]


@pytest.mark.parametrize("level", ["3", " Level 3 ", "level3", np.int8(3)])
def test_ways_to_write_a_level(level):
    assert simulate(9, x=level, seed=1) == simulate(9, x=3, seed=1)


@pytest.mark.parametrize(
    ("level", "error"),
    [
        (0, ValueError),
        (11, ValueError),
        ("11", ValueError),
        (True, TypeError),
        (3.0, TypeError),
    ],
)
def test_bad_levels(level, error):
    with pytest.raises(error, match="a level from 1 to 10"):
        simulate(1, x=level)
