"""Cutting a run of blocks into tasks, and spreading them over threads or an executor.

Each block has its own generator, so none of the choices here can change a result.
"""

import math
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from functools import partial
from queue import Empty, SimpleQueue

from naughts._backend import backend_info
from naughts.simulation._threads import Threads
from naughts.simulation._versions import check_versions, result_of, version

Play = Callable[[int, int], list[int]]
"""Takes a first block and a number of games. It must pickle."""
_Outcome = tuple[int, list[int], float]  # Games, wins by move, and seconds taken.

# Long enough to hide a network's latency, short enough to wait for at Ctrl-C.
_TASK_SECONDS = 0.1
# Tasks shrink towards the end of a run, so that the workers finish together.
_SHORTEST_ON_THREADS = 0.002
_SHORTEST_ON_EXECUTOR = 0.05


def usable_cores() -> int:
    if hasattr(os, "process_cpu_count"):
        return os.process_cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def has_gil() -> bool:
    return bool(getattr(sys, "_is_gil_enabled", lambda: True)())


def _threads_can_help() -> bool:
    return backend_info().name == "cython" or not has_gil()


def _timed(
    play: Play,
    first_block: int,
    games: int,
    _run: bytes = b"",
    *,
    callers_version: str = "",
) -> _Outcome:
    """A task. Workers of every version look for it here, so it keeps its name."""
    if callers_version:
        check_versions(version(), callers_version)
    start = time.perf_counter()
    wins = play(first_block, games)
    return games, wins, time.perf_counter() - start


class Schedule:
    """Plays the games, calling `report(games, wins)` in this thread for each task.

    `stop` tells tasks that are still running that their results are not wanted. A first
    guess at the `rate` saves measuring it on one block, with the other cores idle.
    """

    def __init__(
        self,
        play: Play,
        games: int,
        block_size: int,
        report: Callable[[int, list[int]], None],
        stop: Callable[[], None] | None = None,
        rate: float = 0.0,
    ) -> None:
        self._play, self._block_size, self._report = play, block_size, report
        self._unsent, self._stop = games, stop
        self._next_block = 0
        self._rate = rate  # One worker's games a second, once that is known.

    def run_here(self, threads: int | None) -> None:
        """Start in this thread, and call in others once the rest is worth it."""
        cores = usable_cores() if _threads_can_help() else 1
        workers = min(threads or cores, cores)
        while self._unsent:
            if workers > 1 and 0 < 2 * _SHORTEST_ON_THREADS * self._rate < self._unsent:
                with Threads(workers) as pool:
                    if workers := len(pool):
                        self.run_on(pool, workers, _SHORTEST_ON_THREADS)
            else:
                self._finish(*_timed(self._play, *self._take(1, _TASK_SECONDS)))

    def run_on(
        self,
        executor: Executor,
        most_workers: int | None,
        shortest: float = _SHORTEST_ON_EXECUTOR,
    ) -> None:
        """However the run ends, leave none of its tasks behind."""
        pending: set[Future[_Outcome]] = set()
        try:
            # With the loop itself here, 3.11 can skip the handler at Ctrl-C.
            self._feed(executor, pending, most_workers, shortest)
        except BaseException:
            # To wait for a future of another kind would fail, and hide the error.
            running = [f for f in pending if not f.cancel() and isinstance(f, Future)]
            if self._stop:
                self._stop()
            wait(running)
            raise

    def _feed(
        self,
        executor: Executor,
        pending: set[Future[_Outcome]],
        most_workers: int | None,
        shortest: float,
    ) -> None:
        """Keep spare tasks queued for every worker, so that none waits on a network."""
        # Not futures.wait(): Ctrl-C can catch that holding the futures' locks.
        done: SimpleQueue[Future[_Outcome]] = SimpleQueue()
        start, busy, seen_working = time.perf_counter(), 0.0, 0
        # Dask takes equal tasks for one, so that to cancel ours would cancel another's.
        run = os.urandom(16)
        timed = partial(_timed, callers_version=version())
        while self._unsent or pending:
            # An executor does not say how many workers it has. Queueing more
            # than were seen at work finds any others, round by round.
            workers = max(seen_working, usable_cores())
            window = 3 * min(workers, most_workers or workers)
            while self._unsent and len(pending) < window:
                task = self._play, *self._take(window, shortest), run
                pending.add(future := executor.submit(timed, *task))
                future.add_done_callback(done.put)
            try:  # With no timeout, some systems would not let Ctrl-C through.
                pending.remove(future := done.get(timeout=_TASK_SECONDS))
            except Empty:
                continue
            games, wins, seconds = result_of(future)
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
    stop: Callable[[], None] | None = None,
    *,
    are_slow: bool = False,
) -> None:
    """Call `work(first, stop)` on each block of range(count), using the cores."""
    stops = list[bool]()

    def play(first_block: int, items: int) -> list[int]:
        end = first_block * block_size + items
        for first in range(first_block * block_size, end, block_size):
            if stops:  # Blocks can differ so much that a task is far too long.
                break
            work(first, min(first + block_size, end))
        return []

    def stop_all() -> None:
        stops.append(True)
        if stop:
            stop()

    if count <= block_size:
        play(0, count)
    else:
        rate = 1 / _TASK_SECONDS if are_slow else 0.0
        Schedule(play, count, block_size, lambda *_: None, stop_all, rate).run_here(
            threads
        )
