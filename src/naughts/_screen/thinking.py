"""Searching in another thread, so that the screen goes on answering."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from naughts._shared.budget import stopped_by

Answer = TypeVar("Answer")

_THREAD = ThreadPoolExecutor(1)  # Only one, since searches share a table.


async def thought(question: Callable[[], Answer]) -> Answer:
    """To cancel this stops the search."""

    def think() -> Answer:
        with stopped_by(stop):
            return question()

    stop = Event()
    try:
        return await asyncio.wrap_future(_THREAD.submit(think))
    finally:
        stop.set()
