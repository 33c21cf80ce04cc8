"""The named strategies, and the kernels that play the first three."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, product

import pytest

import reference
from helpers import assert_near, interrupt, random_position
from naughts import Position, simulate
from naughts._shared.stopping import Stop, Stopped
from naughts.simulation import _methods
from naughts.simulation._turns import Turns

SIMPLE = ["random", "easy", "medium"]
PAIRS = list(product(SIMPLE, repeat=2))[1:]
SIX = Position.empty(6, k=4)


def assert_matches_plain_recursion(text, k, x, o, games):
    position = Position.parse(text, k=k)
    tally = simulate(games, position, x=x, o=o, seed=1)
    endings = reference.endings(position.marks, position.rows, position.cols, k, x, o)
    results, lengths = Counter(), Counter()
    for (result, length), chance in endings.items():
        results[result] += chance
        lengths[length] += chance
    assert_near(tally.x_wins, games, results["X"])
    assert_near(tally.o_wins, games, results["O"])
    for length in {*lengths, *tally.lengths}:
        assert_near(tally.lengths[length], games, lengths[length])


@pytest.fixture(params=["lockstep", "windows"])
def method(request, monkeypatch):
    """Play by each kernel in turn, whichever would be quicker."""
    if request.param == "windows":
        monkeypatch.setattr(_methods, "_LOCKSTEP_CELLS", 0)


@pytest.mark.compiled
@pytest.mark.parametrize(("x", "o"), PAIRS)
@pytest.mark.parametrize(
    ("text", "k"),
    [
        ("---/---/---", 3),
        ("X---/-O--/---X", 3),
        ("X--O/-OX-/O--X/X---", 4),
        ("XXX-X-X-X/OO-OO-O-O/XOXOOXOX-", 8),
        ("XX-/OO-/---", 3),
    ],
)
def test_the_kernels_match_plain_recursion(method, text, k, x, o):
    assert_matches_plain_recursion(text, k, x, o, 500_000)


@pytest.mark.parametrize(("x", "o"), [("easy", "medium"), ("medium", "easy")])
def test_so_do_the_levels_that_play_a_position_at_a_time(monkeypatch, x, o):
    def turns(start, x, o, key, threads):
        return Turns(start, (x, o), key, 100)

    monkeypatch.setattr(_methods, "for_recording", turns)
    assert_matches_plain_recursion("---/---/---", 3, x, o, 3000)


@pytest.mark.compiled
def test_backends_and_instruction_sets_agree_on_any_position(everywhere, reached):
    for _ in range(60):
        rows, cols = random.randint(3, 11), random.randint(3, 11)
        k = random.randint(3, min(max(rows, cols), 6))
        position = random_position(rows, cols, k, random.randrange(rows * cols // 2))
        games = random.randint(1, 700 if rows * cols <= 64 else 30)
        x, o = random.choice(PAIRS)
        run = partial(simulate, games, position, x=x, o=o, seed=5)
        pure, *compiled = everywhere(run)
        assert all(tally == pure for tally in compiled), (position, x, o)
        reached(pure.x_wins and pure.o_wins)


@pytest.mark.compiled
@pytest.mark.parametrize("level", ["hard", "computer"])
def test_a_search_gives_one_answer_whatever_the_backend_or_the_clock(
    on_both, monkeypatch, level
):
    position = random_position(5, 13, 4, moves=50) if level == "computer" else SIX

    def play():
        monkeypatch.setattr("time.monotonic", count(0, random.randint(1, 999)).__next__)
        return simulate(2, position, x=level, o="medium", seed=1, threads=1)

    pure, compiled = on_both(play)
    assert pure == compiled


@pytest.mark.parametrize(
    ("x", "side", "games"), [("medium", 3, 20_000), ("easy", 20, 400), ("hard", 3, 150)]
)
def test_an_executor_changes_nothing(x, side, games):
    run = partial(simulate, games, Position.empty(side), x=x, seed=3)
    with ThreadPoolExecutor(3) as pool:
        assert run(executor=pool) == run(threads=1) == run()
    assert run().lengths != run(seed=4).lengths


@pytest.mark.parametrize("side", "xo")
def test_the_computer_never_loses_on_3x3(side):
    tally = simulate(60, **{"x": "medium", "o": "medium", side: "computer"}, seed=1)
    assert (tally.o_wins if side == "x" else tally.x_wins) == 0


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("weaker", "stronger", "games"),
    [
        ("random", "easy", 1000),
        ("easy", "medium", 1000),
        ("medium", "hard", 10),
        pytest.param("hard", "computer", 15, marks=pytest.mark.slow),
    ],
)
def test_each_level_beats_the_one_before(weaker, stronger, games):
    run = partial(simulate, games, Position.empty(15, k=5), seed=1)
    first, second = run(x=stronger, o=weaker), run(x=weaker, o=stronger)
    assert first.x_wins > first.o_wins
    assert second.o_wins > second.x_wins


@pytest.mark.parametrize(
    "arguments",
    [
        "10**15, x='medium'",
        "10**15, naughts.Position.empty(15, k=5), o='easy'",
        "99, naughts.Position.empty(30, k=9), x='hard', o='hard'",
        "10**15, x=lambda position: position.open_slots()[0]",
    ],
)
def test_ctrl_c(arguments):
    interrupt(f"naughts.simulate({arguments})")


def test_ctrl_c_does_not_wait_for_a_long_game_in_another_thread():
    pool = "__import__('concurrent.futures').futures.ThreadPoolExecutor(1)"
    grid = "naughts.Position.empty(30, k=9)"
    interrupt(f"naughts.simulate(9, {grid}, x='hard', o='hard', executor={pool})")


def test_a_function_is_stopped_at_its_next_move(backend):
    def stop_the_run(position):
        asked.append(position)
        stop.set()
        return position.open_slots()[0]

    asked, stop = [], Stop()
    with pytest.raises(Stopped):
        stop.run(partial(simulate, 9, x=stop_the_run, o=stop_the_run))
    assert len(asked) == 1


def test_names_may_be_typed_loosely():
    assert simulate(99, x=" Medium\n", seed=1) == simulate(99, x="medium", seed=1)


@pytest.mark.parametrize("side", "xo")
@pytest.mark.parametrize(
    ("value", "error"), [("human", ValueError), ("", ValueError), (None, TypeError)]
)
def test_what_is_not_a_strategy(side, value, error):
    with pytest.raises(error, match=f"{side} must be 'random', .* or a function, not"):
        simulate(0, **{side: value})
