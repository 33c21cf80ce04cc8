"""A pool of threads that goes on working after the main thread has ended.

ThreadPoolExecutor refuses work from then on, and cannot even be imported, so a
script that leaves `simulate` to a thread of its own would fail, or lose its cores.
"""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

Result = TypeVar("Result")

_GLANCE = 0.1  # Seconds.


def awaited(future: Future[Result]) -> Result:
    """Its result. On Windows, Ctrl-C cannot end a wait that has no timeout."""
    done = Event()
    future.add_done_callback(lambda _: done.set())
    while not done.wait(_GLANCE):
        pass
    return future.result()


class Threads(Executor):
    """Starts as many of the wanted threads as it can, which may be none."""

    def __init__(self, wanted: int) -> None:
        self._tasks: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]
        self._tasks = SimpleQueue()
        self._threads: list[Thread] = []
        with suppress(RuntimeError):  # Python is exiting, or the system has no more.
            for _ in range(wanted):
                # A daemon, so that a second Ctrl-C during shutdown() strands none.
                thread = Thread(target=self._work, name="naughts", daemon=True)
                thread.start()
                self._threads.append(thread)

    def __len__(self) -> int:
        return len(self._threads)

    def submit(
        self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any
    ) -> Future[Any]:
        future: Future[Any] = Future()
        self._tasks.put((future, partial(fn, *args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        for future, task in iter(self._tasks.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(task())
                except BaseException as error:
                    future.set_exception(error)
