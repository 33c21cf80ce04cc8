"""Thinking in another process, which can be stopped at once, as a thread cannot."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Answer = TypeVar("Answer")

_THINKER = Path(__file__).with_name("thinker.py")


async def apart(question: Callable[[], Answer]) -> Answer:
    """Call a function that pickles. Raises OSError if the process gives no answer."""
    command, pipe = [sys.executable, str(_THINKER), *sys.path], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
    ) as child:
        assert child.stdin
        assert child.stdout
        try:
            child.stdin.write(pickle.dumps(question))
            child.stdin.flush()
            reply = await asyncio.to_thread(child.stdout.read)
        finally:
            child.kill()
    if not reply:
        raise OSError(0, "its process was stopped")
    answer: Answer = pickle.loads(reply)
    return answer
