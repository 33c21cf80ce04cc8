"""How `simulate` spreads its work over threads and executors."""

import multiprocessing
import os
import pickle
import re
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import naughts
from helpers import interrupt, python, wait_until
from naughts import Position, simulate
from naughts.simulation import _schedule

SIX = Position.empty(6, k=4)
MANY = 250_000  # Three blocks of it.


@pytest.mark.parametrize(
    ("position", "games"),
    [(None, 100_000), (SIX, MANY), (Position.empty(64), 100)],
    ids=["classic", "bisection", "moves"],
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


@pytest.mark.compiled
@pytest.mark.parametrize("level", ["hard", "computer"])
def test_a_search_uses_the_threads_too(pace, threads_started, level):
    alone = simulate(4, SIX, x=level, o="easy", seed=3, threads=1)
    pace(1)
    assert simulate(4, SIX, x=level, o="easy", seed=3) == alone
    assert threads_started


def stop_soon(tally):
    if tally.games:
        raise KeyboardInterrupt


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_where_a_run_with_the_same_seed_is_stopped():
    from distributed import Client

    def run(progress=None):
        return simulate(30_000_000, SIX, seed=3, executor=client, progress=progress)

    def stop_a_twin(tally):
        with pytest.raises(KeyboardInterrupt):
            run(stop_soon)

    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        spread = run(stop_a_twin)
        for executor in (client, client.get_executor()):
            with pytest.raises(ValueError, match="X's strategy returned 9"):
                simulate(10**6, x=lambda _: 9, executor=executor)
    assert spread == simulate(30_000_000, SIX, seed=3)


class CountingPool(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(1)
        self.futures, self.tasks = [], []

    def submit(self, *arguments):
        self.tasks.append(pickle.dumps(arguments))
        self.futures.append(super().submit(*arguments))
        return self.futures[-1]


@pytest.mark.compiled
def test_an_executor_gets_few_large_tasks(pace):
    pace(10**7)  # At which the run takes a second, and is 300 blocks.
    with CountingPool() as pool:
        simulate(10**7, executor=pool, threads=1)
    assert sum(future.result()[0] for future in pool.futures) == 10**7
    assert 10 <= len(pool.futures) <= 25


def test_equal_runs_submit_no_equal_tasks():
    """Dask would give them one key, and cancel both together."""
    with CountingPool() as pool:
        for _ in range(2):
            simulate(10, seed=1, executor=pool)
    assert len(set(pool.tasks)) == len(pool.tasks) == 2


@pytest.mark.parametrize(("threads", "most"), [(1, 3), (10**5, 9), (10**30, 9)])
def test_tasks_are_queued_only_for_workers_that_may_exist(pace, threads, most):
    pace(1)
    with CountingPool() as pool, pytest.raises(KeyboardInterrupt):
        simulate(10**15, executor=pool, threads=threads, progress=stop_soon)
    assert len(pool.futures) == most


def test_an_error_in_progress_leaves_no_work_running():
    with CountingPool() as pool:
        with pytest.raises(KeyboardInterrupt):
            simulate(10**15, SIX, executor=pool, progress=stop_soon)
        assert all(future.done() for future in pool.futures)


def test_a_workers_error_reaches_the_caller():
    with ThreadPoolExecutor() as pool, pytest.raises(TypeError, match="has no len"):
        simulate(10**15, x=len, executor=pool)


def test_futures_of_another_kind_do_not_hide_that_error():
    class Foreign:
        def __init__(self, future):
            self.future, self.result = future, future.result

        def add_done_callback(self, callback):
            self.future.add_done_callback(lambda _: callback(self))

        def cancel(self):
            self.future.cancel()

    class Cluster(ThreadPoolExecutor):
        def submit(self, *arguments):
            return Foreign(super().submit(*arguments))

    with Cluster() as pool, pytest.raises(TypeError, match="has no len"):
        simulate(10**15, x=len, executor=pool)


def test_a_client_is_asked_for_its_executor():
    with CountingPool() as pool:
        client = SimpleNamespace(get_executor=lambda: pool)
        assert simulate(10, seed=1, executor=client) == simulate(10, seed=1)
    assert pool.futures


def test_a_worker_of_another_version_is_refused():
    spawn = multiprocessing.get_context("spawn")
    script = "import naughts; naughts.__version__ = '9.0.0'"
    cause = f"a worker has naughts 9.0.0, but the caller has {naughts.__version__};"
    with (
        ProcessPoolExecutor(1, spawn, exec, (script,)) as pool,
        pytest.raises(RuntimeError, match=re.escape(cause)),
    ):
        simulate(10, executor=pool)


@pytest.mark.parametrize("grid", ["3", "64, k=3", "64, k=64"])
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
        # So that any run is worth threads.
        "naughts.simulation._schedule._SHORTEST_ON_THREADS = 1e-12\n"
        "run = lambda: naughts.simulate(100, naughts.Position.empty(64), seed=1)\n"
        "before = run()\n"
        "if not os.fork(): os._exit(7 if run() == before else 1)\n"
        "print(os.waitstatus_to_exitcode(os.wait()[1]))"
    )
    done = python("-W", "error", "-c", script)
    assert (done.stdout, done.stderr) == ("7\n", "")


@pytest.mark.parametrize(
    "start",
    [
        "threading.Thread(target=lambda: (main.join(), run())).start()",
        "atexit.register(run)",
        "threading.Thread(target=run, args=[outlive]).start(); begun.wait()",
    ],
    ids=["after main", "atexit", "as main ends"],
)
def test_a_run_that_outlives_the_main_thread(start):
    script = f"""
import atexit, threading
main, begun = threading.main_thread(), threading.Event()
def outlive(tally):
    if threading.active_count() > 2:
        begun.set()
        main.join()
def run(progress=None):
    from naughts import Position, simulate
    from naughts.simulation import _schedule
    _schedule._SHORTEST_ON_THREADS = 1e-12  # Any run is worth threads.
    _schedule.usable_cores, _schedule._threads_can_help = lambda: 2, lambda: True
    empty = Position.empty(64)
    print(simulate(200, empty, seed=1, progress=progress).x_wins)
{start}
"""
    done = python("-c", script)
    expected = simulate(200, Position.empty(64), seed=1).x_wins
    assert (done.stdout, done.stderr) == (f"{expected}\n", "")


@pytest.mark.parametrize("available", [0, 1])
def test_a_system_that_runs_out_of_threads(
    pace, threads_started, monkeypatch, available
):
    def start_if_available(thread):
        if len(threads_started) == available:
            refusals.append(thread)
            raise RuntimeError("can't start new thread")
        start(thread)

    pace(1)
    start, refusals = threading.Thread.start, []
    monkeypatch.setattr(threading.Thread, "start", start_if_available)
    assert simulate(MANY, SIX, seed=1) == simulate(MANY, SIX, seed=1, threads=1)
    assert len(threads_started) == available

    def work(first, _):
        blocks.append(first)
        wait_until(lambda: refusals)  # So that the pool wants a second thread.

    blocks = []
    threads_started.clear(), refusals.clear()
    _schedule.spread(work, 20, 1, None, are_slow=True)
    assert sorted(blocks) == [*range(20)]  # A refused one is not done twice.


def test_an_error_on_one_of_our_threads_reaches_the_caller(pace):
    def play(first_block, games):
        if threading.current_thread() is not threading.main_thread():
            raise MemoryError
        return []

    pace(1)
    with pytest.raises(MemoryError):
        _schedule.Schedule(play, 10**9, 10, lambda *_: None).run_here(None)
