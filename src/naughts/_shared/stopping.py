"""The one way to stop work that another thread is doing."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import Any, TypeVar

Result = TypeVar("Result")

current_stop: ContextVar["Stop | None"] = ContextVar("stop", default=None)


class Stopped(BaseException):
    """Like Ctrl-C, it ends all the work that is under way, with no answer."""


class Stop(Event):
    """Once this is set, the work that it runs ends at its next `heed_stop`."""

    def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        token = current_stop.set(self)
        try:
            return work(*arguments)
        finally:
            current_stop.reset(token)

    def __reduce__(self) -> tuple[type["Stop"], tuple[()]]:
        return Stop, ()  # In another process, nothing can set it.


def heed_stop() -> None:
    if (stop := current_stop.get()) and stop.is_set():
        raise Stopped
