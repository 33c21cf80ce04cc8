import math
import multiprocessing
import os
import pickle
import random
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import pairwise

import pytest

import reference
from helpers import interrupt, marks_of, python, random_position
from naughts import Position, Rate, Tally, _backend, _schedule, exact_odds, simulate
from naughts._pure import simulation as mirror
from naughts._pure import stream

SIX = Position.empty(6, k=4)
MANY = 8_000  # Several blocks of it.


def assert_near(count, games, chance):
    sigma = math.sqrt(games * chance * (1 - chance))
    assert abs(count - games * chance) <= 4.5 * sigma


@pytest.mark.compiled
@pytest.mark.parametrize(
    "position",
    [
        Position.empty(),
        Position.empty().play(4),
        Position.parse("X--O/-OX-/----/X---", k=4),
        Position.parse("X---/-O--/----", k=3),
    ],
    ids=str,
)
def test_outcomes_and_lengths_match_the_exact_odds(position):
    games = 6_000_000  # Puts 4.5 sigma below 0.001.
    tally, odds = simulate(games, position, seed=1), exact_odds(position)
    assert tally.games == games
    for result in ("x_wins", "o_wins", "draws"):
        assert_near(getattr(tally, result), games, getattr(odds, result))

    shape, lengths = (position.rows, position.cols, position.k), Counter()
    for (_, length), chance in reference.endings(marks_of(position), *shape).items():
        lengths[length] += chance
    assert set(tally.lengths) == set(lengths)
    for length, chance in lengths.items():
        assert_near(tally.lengths[length], games, chance)


@pytest.mark.parametrize("shape", [(3, 3, 3), (4, 7, 4), (7, 3, 5), (18, 5, 4)])
def test_the_mirror_plays_real_games(shape):
    """Replay its draws under the naive rules."""
    start = random_position(*shape, moves=3)
    generator, cells, wins = stream.seeded(7, 0), start.open_slots(), Counter()
    for _ in range(30):
        marks, last = marks_of(start), len(cells)
        while reference.winner(marks, *shape) == "-":
            pick, last = stream.below(generator, last), last - 1
            cells[last], cells[pick] = cells[pick], cells[last]
            marks = reference.children(marks)[cells[last]]
        wins[len(cells) - last] += reference.winner(marks, *shape) != "D"
    played = mirror.play_grid(marks_of(start), *shape, "O", 7, 0, 30, 30)
    assert played == [wins[move] for move in range(len(cells) + 1)]


@pytest.mark.parametrize(
    ("shape", "games"),
    [
        ((3, 3, 3), 70_000), ((3, 4, 3), 6_000), ((6, 6, 4), 2_000), ((15, 15, 5), 300),
        ((16, 16, 8), 100), ((17, 3, 9), 500), ((3, 64, 10), 100), ((40, 64, 11), 30),
        ((64, 64, 8), 40), ((64, 64, 64), 2),
    ],
    ids=str,
)  # fmt: skip
def test_backends_and_vector_paths_agree(simd, on_both, shape, games):
    empty = Position.empty(*shape[:2], k=shape[2])
    pure, compiled = on_both(lambda: simulate(games, empty, seed=-5, threads=1))
    assert pure == compiled
    begun = random_position(*shape, moves=5)
    pure, compiled = on_both(lambda: simulate(1 + games // 9, begun, seed=10**30))
    assert pure == compiled


@pytest.mark.compiled
def test_backends_agree_on_a_rejected_draw(on_both):
    key, marks = 822_244, "XOX" + "-" * 4093  # Rejections are one in millions.
    generator = stream.seeded(key, 0)
    bounds = range(4093, 4073, -1)
    assert any(generator.getrandbits(32) * n % 2**32 < 2**32 % n for n in bounds)
    pure, compiled = on_both(
        lambda: _backend.simulation.play_grid(marks, 64, 64, 3, "O", key, 0, 9, 9)
    )
    assert pure == compiled


def test_a_seed_gives_the_same_tally_on_every_python():
    assert simulate(1000, seed=1).lengths == {5: 99, 6: 97, 7: 263, 8: 186, 9: 355}
    assert simulate(1000, SIX, seed=1).x_wins == 549


@pytest.fixture
def pace(monkeypatch):
    """Call it with the games a second that the scheduler is to see, on three cores.

    It then cuts the same tasks however fast the kernels are.
    """

    def set_pace(rate):
        def finish_at_that_pace(schedule, games, wins, _):
            finish(schedule, games, wins, games / rate)

        finish = _schedule.Schedule._finish
        monkeypatch.setattr(_schedule.Schedule, "_finish", finish_at_that_pace)
        monkeypatch.setattr(_schedule, "_usable_cores", lambda: 3)
        monkeypatch.setattr(_schedule, "_threads_can_help", lambda: True)

    return set_pace


@pytest.fixture
def threads_started(monkeypatch):
    """A list that gains each thread as it starts."""
    started, start = [], threading.Thread.start
    monkeypatch.setattr(
        threading.Thread,
        "start",
        lambda thread: (started.append(thread), start(thread)),
    )
    return started


@pytest.mark.parametrize(
    ("position", "games"), [(None, 100_000), (SIX, MANY)], ids=["classic", "6x6"]
)
def test_threads_and_executors_change_nothing(pace, threads_started, position, games):
    alone = simulate(games, position, seed=3, threads=1)
    pace(1)
    for threads in (None, 1000):
        threads_started.clear()
        assert simulate(games, position, seed=3, threads=threads) == alone
        assert 0 < len(threads_started) <= 3
    with ThreadPoolExecutor(5) as pool:
        assert simulate(games, position, seed=3, executor=pool) == alone
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert simulate(games, position, seed=3, executor=pool) == alone


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster():
    from distributed import Client

    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        spread = simulate(3_000_000, SIX, seed=3, executor=client.get_executor())
    assert spread == simulate(3_000_000, SIX, seed=3)


class CountingPool(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(1)
        self.futures = []

    def submit(self, *arguments):
        self.futures.append(super().submit(*arguments))
        return self.futures[-1]


@pytest.mark.compiled
def test_an_executor_gets_few_large_tasks(pace):
    pace(10**7)  # At which the run takes a second, and is 300 blocks.
    with CountingPool() as pool:
        simulate(10**7, executor=pool, threads=1)
    assert sum(future.result()[0] for future in pool.futures) == 10**7
    assert 10 <= len(pool.futures) <= 25


def test_an_error_in_progress_leaves_no_work_running():
    def stop_soon(tally):
        if tally.games:
            raise KeyboardInterrupt

    with CountingPool() as pool:
        with pytest.raises(KeyboardInterrupt):
            simulate(10**15, SIX, executor=pool, progress=stop_soon)
        assert all(future.done() for future in pool.futures)


def test_a_workers_error_reaches_the_caller():
    class Failing(ThreadPoolExecutor):
        def submit(self, *_):
            return super().submit(math.sqrt, -1)

    with Failing() as pool, pytest.raises(ValueError, match=r"domain|nonnegative"):
        simulate(10**15, executor=pool)


@pytest.mark.parametrize("grid", ["3", "64, k=64"])
def test_ctrl_c(grid):
    interrupt(f"naughts.simulate(10**15, naughts.Position.empty({grid}))")


def test_progress_runs_from_nothing_to_the_result(pace, threads_started):
    pace(1)
    seen = []
    tally = simulate(
        MANY, SIX, progress=lambda t: seen.append((t, threading.get_ident()))
    )
    tallies, threads = zip(*seen, strict=True)
    games = [t.games for t in tallies]
    assert games == sorted(set(games))
    assert (games[0], tallies[-1]) == (0, tally)
    assert len(games) > 2
    assert threads_started
    assert set(threads) == {threading.get_ident()}


def test_a_short_run_starts_no_thread(pace, threads_started):
    pace(1000 * MANY)
    assert simulate(MANY, SIX, threads=8).games == MANY
    assert not threads_started


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_forking_after_a_threaded_run():
    script = (
        "import os, naughts\n"
        "naughts._schedule._SHORTEST_ON_THREADS = 1e-12\n"  # Any run is worth threads.
        f"run = lambda: naughts.simulate({MANY}, naughts.Position.empty(6), seed=1)\n"
        "before = run()\n"
        "if not os.fork(): os._exit(7 if run() == before else 1)\n"
        "print(os.waitstatus_to_exitcode(os.wait()[1]))"
    )
    done = python("-W", "error", "-c", script)
    assert (done.stdout, done.stderr) == ("7\n", "")


def test_an_unseeded_run_can_be_repeated_and_leaves_random_alone():
    state = random.getstate()
    first, second = simulate(1000), simulate(1000)
    assert first.seed != second.seed
    assert simulate(1000, seed=first.seed) == first
    assert random.getstate() == state


@pytest.mark.compiled
def test_neighbouring_seeds_are_independent():
    games, chance, seeds = 2 * 2**16, 737 / 1260, range(-200, 200)
    sigma = math.sqrt(games * chance * (1 - chance))
    z = [(simulate(games, seed=s).x_wins - games * chance) / sigma for s in seeds]
    assert sum(a * a for a in z) / len(z) == pytest.approx(1, abs=0.25)
    assert abs(sum(a * b for a, b in pairwise(z))) / len(z) < 0.2


@pytest.mark.parametrize(
    ("text", "counts", "length"),
    [
        ("XXX/OO-/---", (5, 0, 0), 5),
        ("XXO/-O-/OX-", (0, 5, 0), 6),
        ("OXO/XXO/XOX", (0, 0, 5), 9),
        ("XOX/OXO/OX-", (5, 0, 0), 9),
    ],
)
def test_decided_positions(backend, text, counts, length):
    assert simulate(5, Position.parse(text), seed=1) == Tally(*counts, 1, {length: 5})


def test_no_games():
    tally = simulate(0)
    assert (tally.games, tally.lengths, tally.x_rate) == (0, {}, Rate(0, 0, 1))


def test_wilson_intervals_and_the_repr():
    tally = Tally(81, 182, 0, seed=4, lengths=Counter({9: 263}))
    assert tally.x_rate.low == pytest.approx(0.2553, abs=1e-4)
    assert tally.x_rate.high == pytest.approx(0.3662, abs=1e-4)
    assert tally.o_rate.low == pytest.approx(1 - tally.x_rate.high)
    assert tally.draw_rate == Rate(0, 0, pytest.approx(3.8415 / 266.8415, rel=1e-4))
    assert "263 games, seed 4\n  X wins 81: 30.8% (25.5% to 36.6%)" in repr(tally)
    assert pickle.loads(pickle.dumps(tally)) == tally


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("games", -1, ValueError),
        ("games", 10**18 + 1, ValueError),
        ("games", 1e6, TypeError),
        ("position", "---------", TypeError),
        ("seed", "1", TypeError),
        ("threads", 0, ValueError),
        ("threads", 1.5, TypeError),
        ("executor", 4, TypeError),
        ("progress", True, TypeError),
    ],
)
def test_bad_arguments(name, value, error):
    with pytest.raises(error, match=f"{name} must"):
        simulate(**{"games": 1, name: value})
