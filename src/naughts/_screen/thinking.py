"""Searching in another thread, so that the screen goes on answering."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from naughts._shared.stopping import Stop

Answer = TypeVar("Answer")

_THREAD = ThreadPoolExecutor(1)  # Only one, since searches share a table.


async def thought(question: Callable[[], Answer]) -> Answer:
    """To cancel this stops the search."""
    stop = Stop()
    try:
        return await asyncio.wrap_future(_THREAD.submit(stop.run, question))
    finally:
        stop.set()
