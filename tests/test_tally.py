"""Tallies and rates."""

import dataclasses
import json
import operator
import pickle
from collections import Counter

import numpy as np
import pytest

from naughts import Position, Rate, Tally, best_move, compare, sample_games, simulate

RATE = Rate(0.58512, 0.5, 0.6)
ORDERINGS = ["lt", "le", "gt", "ge"]
ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow"]


def test_wilson_intervals_and_the_repr():
    tally = Tally(81, 182, 0, seed=4, lengths=Counter({9: 263}))
    assert tally.x_rate.low == pytest.approx(0.2553, abs=1e-4)
    assert tally.x_rate.high == pytest.approx(0.3662, abs=1e-4)
    assert tally.o_rate.low == pytest.approx(1 - tally.x_rate.high)
    assert tally.draw_rate == Rate(0, 0, pytest.approx(3.8415 / 266.8415, rel=1e-4))
    assert "263 games, seed 4\n  X wins 81: 30.8% (25.5% to 36.6%)" in repr(tally)
    assert pickle.loads(pickle.dumps(tally)) == tally


def test_a_tally_turns_into_plain_data():
    made, lengths = simulate(1000, seed=1), {5: 81, 6: 79, 7: 267, 8: 204, 9: 369}
    by_hand = Tally(1, 0, 0, 1, Counter(lengths))
    for tally in (made, by_hand, pickle.loads(pickle.dumps(made))):
        assert dataclasses.asdict(tally)["lengths"] == lengths
        assert dataclasses.astuple(tally)[4] == lengths
    assert (made.lengths.most_common(1), made.lengths[4]) == ([(9, 369)], 0)
    assert repr(made.lengths) == repr(Counter(lengths))


def test_a_rate_is_a_number():
    rate = RATE
    assert (float(rate), f"{rate:.3f}", f"{rate:.0%}") == (0.58512, "0.585", "59%")
    assert f"{rate}" == str(rate)
    assert repr(rate) == "Rate(value=0.58512, low=0.5, high=0.6)"
    for same in rate, pickle.loads(pickle.dumps(rate, 0)), dataclasses.replace(rate):
        assert (same, np.array([same]).dtype) == (rate, float)
        assert json.dumps(same) == "0.58512"


@pytest.mark.parametrize("name", ORDERINGS + ARITHMETIC)
@pytest.mark.parametrize("other", [2, 0.5, 0.58512, np.float64(0.7), Rate(0.25, 0, 1)])
def test_a_rate_acts_as_its_value(name, other):
    operation = getattr(operator, name)
    assert operation(RATE, other) == operation(0.58512, float(other))
    assert operation(other, RATE) == operation(float(other), 0.58512)
    with pytest.raises(TypeError):
        operation(RATE, None)


def test_rounding_sorting_and_equality():
    assert (round(RATE, 3), round(RATE), abs(-RATE), int(RATE)) == (
        0.585,
        1,
        0.58512,
        0,
    )
    assert sorted([RATE, low := Rate(0.25, 0, 1)]) == [low, RATE]
    assert sum([RATE, low]) == 2 * np.mean([RATE, low]) == 0.58512 + 0.25
    assert RATE == Rate(0.58512, 0.5, 0.6) != 0.58512
    assert len({RATE, Rate(0.58512, 0.5, 0.6), Rate(0.58512, 0.5, 0.7)}) == 2


def test_tallies_add():
    one, other = Tally(1, 2, 3, 7, {9: 6}), Tally(4, 0, 0, 8, {9: 1, 5: 3})
    assert one + other == sum([one, other]) == Tally(5, 2, 3, None, {5: 3, 9: 7})
    assert list((one + other).lengths) == [5, 9]
    assert repr(one + other).startswith("<Tally of 10 games\n  X wins 5: 50.0%")
    for wrong in (1, 0.0, None, RATE):
        with pytest.raises(TypeError):
            one + wrong


def test_a_tally_is_a_row_of_numbers():
    tally = Tally(5, 3, 2, 1, {9: 10})
    row = dataclasses.asdict(tally)
    numbers = {"games": 10, "x_rate": 0.5, "o_rate": 0.3, "draw_rate": 0.2}
    assert json.loads(json.dumps(row)).items() >= numbers.items()
    assert (row["o_low"], row["draw_high"]) == (tally.o_rate.low, tally.draw_rate.high)
    assert b"naughts" not in pickle.dumps(row)
    assert Tally(**row) == tally
    assert dataclasses.replace(tally, draws=12).x_rate.value == 0.25
    assert list(dataclasses.asdict(tally.x_rate)) == ["value", "low", "high"]


@pytest.mark.slow
def test_so_pandas_makes_a_table_of_them():
    import pandas as pd

    table = pd.DataFrame([Tally(5, 3, 2, 1, {9: 10}), Tally(1, 3, 0, 2, {9: 4})])
    assert table.sort_values("x_rate")[["games", "x_rate"]].to_dict("list") == {
        "games": [4, 10],
        "x_rate": [0.25, 0.5],
    }
    assert all(map(pd.api.types.is_numeric_dtype, table.drop(columns="lengths").dtypes))
    assert all((table.x_low < table.x_rate) & (table.x_rate < table.x_high))
    table = pd.DataFrame([compare("easy", "random")])
    assert table.score.dtype == table.elo.dtype == float


@pytest.mark.slow
def test_rates_can_be_plotted():
    import pandas as pd
    from matplotlib.figure import Figure

    rates, (left, right) = [RATE, Rate(0.25, 0, 1)], Figure().subplots(1, 2)
    [line] = pd.Series(rates).plot(ax=left).lines
    assert line.get_ydata().tolist() == [0.58512, 0.25]
    for table in [rates], pd.DataFrame([rates]):
        assert right.imshow(table).get_array().tolist() == [[0.58512, 0.25]]


@pytest.mark.parametrize("hundred", [1e2, np.float32(100), np.int8(100)])
def test_an_amount_of_work_may_be_a_whole_float(hundred):
    assert simulate(hundred, seed=1) == simulate(100, seed=1)
    assert sample_games(hundred, seed=1) == sample_games(100, seed=1)
    assert best_move(Position.parse("XX-/-O-/---"), nodes=hundred) == 2


@pytest.mark.parametrize("games", [1.5, float("nan"), float("inf")])
def test_but_no_other(games):
    with pytest.raises(TypeError, match=f"games must be a whole number, not {games}"):
        simulate(games)
