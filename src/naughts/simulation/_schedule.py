"""Cutting a run of blocks into tasks, and spreading them over threads or an executor.

Each block has its own generator, so none of the choices here can change a result.
"""

import math
import os
import sys
import time
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from functools import cache, partial
from pkgutil import resolve_name
from queue import Empty, SimpleQueue

from naughts._backend import backend_info
from naughts._shared.cores import usable_cores
from naughts._shared.stopping import Stop, heed_stop

Play = Callable[[int, int], list[int]]
"""Takes a first block and a number of games. It must pickle."""
_Done = tuple[int, list[int], float]  # Games, wins by move, and seconds taken.
_Task = Callable[[], _Done]
_Submit = Callable[[_Task], Future[_Done]]

# Long enough to hide a network's latency, short enough to wait for at Ctrl-C.
_TASK_SECONDS = 0.1
# Tasks shrink towards the end of a run, so that the workers finish together.
_SHORTEST_ON_THREADS = 0.002
_SHORTEST_ON_EXECUTOR = 0.05


def has_gil() -> bool:
    return bool(getattr(sys, "_is_gil_enabled", lambda: True)())


def _threads_can_help() -> bool:
    return backend_info().name == "cython" or not has_gil()


def _timed(play: Play, first_block: int, games: int) -> _Done:
    start = time.perf_counter()
    wins = play(first_block, games)
    return games, wins, time.perf_counter() - start


def _version() -> str:
    return str(resolve_name("naughts:__version__"))


def _on_worker(task: _Task, callers: str, _unique: bytes) -> _Done:
    """With another version, a seed may give other games."""
    if _version() != callers:
        raise RuntimeError(
            f"a worker has naughts {_version()}, but the caller has {callers}; "
            "install one version everywhere"
        )
    return task()


def _submit_to_executor(executor: Executor, task: _Task) -> Future[_Done]:
    # Dask takes equal tasks for one, so that to cancel ours would cancel another's.
    return executor.submit(_on_worker, task, _version(), os.urandom(16))


def _submit_to_threads(pool: Executor, task: _Task) -> Future[_Done]:
    """A pool refuses work once Python is exiting, or if it cannot start a thread."""
    task = cache(task)  # Another of its threads may run the task all the same.
    with suppress(RuntimeError):
        return pool.submit(task)
    pool.shutdown()
    done: Future[_Done] = Future()
    done.set_result(task())
    return done


class Schedule:
    """Plays the games, calling `report(games, wins)` in this thread for each task.

    A first guess at the `rate` saves measuring it on one block, with other cores idle.
    """

    def __init__(
        self,
        play: Play,
        games: int,
        block_size: int,
        report: Callable[[int, list[int]], None],
        rate: float = 0.0,
    ) -> None:
        self._play, self._block_size, self._report = play, block_size, report
        self._unsent, self._next_block = games, 0
        self._rate = rate  # One worker's games a second, once that is known.

    def run_here(self, threads: int | None, needs_gil: bool = True) -> None:
        """Start in this thread, and call in others once the rest is worth it."""
        cores = usable_cores() if _threads_can_help() or not needs_gil else 1
        workers = min(threads or cores, cores)
        while self._unsent:
            if workers > 1 and 0 < 2 * _SHORTEST_ON_THREADS * self._rate < self._unsent:
                try:
                    pool = futures.ThreadPoolExecutor(workers)
                except RuntimeError:  # It cannot be imported once Python is exiting.
                    workers = 1
                    continue
                with pool:
                    submit = partial(_submit_to_threads, pool)
                    self._run(submit, workers, _SHORTEST_ON_THREADS)
            else:
                self._finish(*_timed(self._play, *self._take(1, _TASK_SECONDS)))

    def run_on(self, executor: Executor, most_workers: int | None) -> None:
        submit = partial(_submit_to_executor, executor)
        self._run(submit, most_workers, _SHORTEST_ON_EXECUTOR)

    def _run(self, submit: _Submit, most_workers: int | None, shortest: float) -> None:
        """However the run ends, leave none of its tasks behind."""
        self._pending, self._stop = set[Future[_Done]](), Stop()
        try:
            # With the loop itself here, 3.11 can skip the handler at Ctrl-C.
            self._feed(submit, most_workers, shortest)
        except BaseException:
            self._stop.set()
            # To wait for a future of another kind would fail, and hide the error.
            wait([f for f in self._pending if not f.cancel() and isinstance(f, Future)])
            raise

    def _feed(self, submit: _Submit, most_workers: int | None, shortest: float) -> None:
        """Keep spare tasks queued for every worker, so that none waits on a network."""
        # Not futures.wait(): Ctrl-C can catch that holding the futures' locks.
        done: SimpleQueue[Future[_Done]] = SimpleQueue()
        start, busy, seen_working = time.perf_counter(), 0.0, 0
        while self._unsent or self._pending:
            heed_stop()
            # An executor does not say how many workers it has. Queueing more
            # than were seen at work finds any others, round by round.
            workers = max(seen_working, usable_cores())
            window = 3 * min(workers, most_workers or workers)
            while self._unsent and len(self._pending) < window:
                task = _timed, self._play, *self._take(window, shortest)
                self._pending.add(future := submit(partial(self._stop.run, *task)))
                future.add_done_callback(done.put)
            try:  # With no timeout, some systems would not let Ctrl-C through.
                self._pending.remove(future := done.get(timeout=_TASK_SECONDS))
            except Empty:
                continue
            games, wins, seconds = future.result()
            self._finish(games, wins, seconds)
            busy += seconds
            if (elapsed := time.perf_counter() - start) > 3 * _TASK_SECONDS:
                seen_working = math.ceil(busy / elapsed)
                start, busy = start + elapsed, 0.0

    def _take(self, shares: int, shortest: float) -> tuple[int, int]:
        """The next task's first block and games: one block until the rate is known."""
        wanted = max(self._unsent / shares, self._rate * shortest)
        wanted = min(wanted, self._rate * _TASK_SECONDS)
        blocks = max(1, round(wanted / self._block_size))
        first, games = self._next_block, min(blocks * self._block_size, self._unsent)
        self._next_block += blocks
        self._unsent -= games
        return first, games

    def _finish(self, games: int, wins: list[int], seconds: float) -> None:
        self._rate = games / max(seconds, 1e-6)
        self._report(games, wins)


def spread(
    work: Callable[[int, int], None],
    count: int,
    block_size: int,
    threads: int | None,
    *,
    are_slow: bool = False,
    needs_gil: bool = True,
) -> None:
    """Call `work(first, end)` on each block of range(count), using the cores.

    Work `needs_gil` if pure Python would do it, and not a process that it waits for.
    """

    def play(first_block: int, items: int) -> list[int]:
        end = first_block * block_size + items
        for first in range(first_block * block_size, end, block_size):
            heed_stop()  # Blocks can differ so much that a task is far too long.
            work(first, min(first + block_size, end))
        return []

    if count <= block_size:
        play(0, count)
    else:
        rate = 1 / _TASK_SECONDS if are_slow else 0.0
        schedule = Schedule(play, count, block_size, lambda *_: None, rate)
        schedule.run_here(threads, needs_gil)
