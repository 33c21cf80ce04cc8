"""What a search may spend: nodes, which are its units of work, and time."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from time import monotonic

_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class OutOfNodesError(Exception):
    """The same search would stop at the same node on any machine, unlike a timeout."""


class StoppedError(Exception):
    """Like Ctrl-C, it ends every search that is under way, with no answer."""


@contextmanager
def stopped_by(event: Event) -> Iterator[None]:
    """Let another thread stop this one's searches, by setting the event."""
    token = _stop.set(event)
    try:
        yield
    finally:
        _stop.reset(token)


def heed_stop() -> None:
    if (event := _stop.get()) and event.is_set():
        raise StoppedError


class Budget:
    def __init__(self, nodes: float, deadline: float) -> None:
        self.nodes_left, self._deadline = nodes, deadline

    def count_node(self) -> None:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise OutOfNodesError
        if monotonic() >= self._deadline:
            raise TimeoutError
        heed_stop()
