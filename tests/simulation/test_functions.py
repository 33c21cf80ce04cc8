"""A user's function as a strategy."""

import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

from helpers import first_cell
from naughts import Position, Tally, sample_games, simulate


def test_each_function_is_asked_on_its_own_turns_in_this_thread(backend):
    def watch(side):
        def strategy(position):
            asked.append((side, position.to_move, type(position)))
            threads.add(threading.current_thread())
            return np.int8(first_cell(position))

        return strategy

    asked, threads, start = [], set(), Position.parse("X--/---/---")
    tally = simulate(3000, start, x=watch("X"), o=watch("O"), seed=1, threads=2)
    assert tally == Tally(3000, 0, 0, 1, {7: 3000})
    assert asked == [("O", "O", Position), ("X", "X", Position)] * 9000
    assert threads == {threading.current_thread()}


@pytest.mark.compiled
def test_one_seed_gives_one_answer_against_a_level(on_both):
    def run(**how):
        return simulate(700, x=first_cell, o="medium", **{"seed": 1, **how})

    pure, compiled = on_both(run)
    assert pure == compiled
    assert pure.lengths != run(seed=2).lengths
    with ThreadPoolExecutor(2) as pool:
        assert run(executor=pool) == pure


def test_a_process_pool(monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath / "tests")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        spread = simulate(99, o=first_cell, seed=1, executor=pool)
        with pytest.raises(Exception, match=r"(?i)pickle|local object"):
            simulate(99, o=lambda _: 0, executor=pool)
    assert spread == simulate(99, o=first_cell, seed=1)


@pytest.mark.parametrize("play", [simulate, sample_games])
@pytest.mark.parametrize(
    ("answer", "error", "shown", "cause"),
    [
        (4, ValueError, "4", "that cell is taken by X"),
        (np.int64(4), ValueError, "4", "that cell is taken by X"),
        (9, ValueError, "9", "the cells are 0 to 8"),
        (-1, ValueError, "-1", "the cells are 0 to 8"),
        (2**32, ValueError, "4294967296", "the cells are 0 to 8"),
        pytest.param(
            10**5000, ValueError, "a huge number", "the cells are 0 to 8", id="huge"
        ),
        (None, TypeError, "None", "a cell is an integer"),
        (True, TypeError, "True", "a cell is an integer"),
        (1.0, TypeError, "1.0", "a cell is an integer"),
        ((0, 1), TypeError, "(0, 1)", "a cell is an integer"),
        ("\x1b[2J", TypeError, r"'\x1b[2J'", "a cell is an integer"),
        (np.arange(2), TypeError, "array([0, 1])", "a cell is an integer"),
    ],
)
def test_a_bad_answer(backend, play, answer, error, shown, cause):
    with pytest.raises(error) as caught:
        play(5, x=lambda _: 4, o=lambda _: answer)
    where = "Position.parse('---/-X-/---', k=3)"
    assert (
        str(caught.value) == f"O's strategy returned {shown} for {where}, but {cause}"
    )


@pytest.mark.parametrize("play", [simulate, sample_games])
@pytest.mark.parametrize("kind", [ValueError, TypeError, StopIteration, SystemExit])
def test_its_own_exceptions_pass_through(backend, play, kind):
    def strategy(_):
        raise error

    error = kind("mine")
    with pytest.raises(kind) as caught:
        play(5, o=strategy)
    assert caught.value is error


def test_nobody_is_asked_once_the_game_is_over():
    won = Position.parse("XXX/OO-/---")
    assert simulate(5, won, x=pytest.fail, o=pytest.fail).x_wins == 5
