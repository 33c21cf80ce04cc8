"""Thinking in another process, which can be stopped at once, as a thread cannot."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")

_CHILD = """
import sys
sys.path[:] = sys.argv[1:]
import os, pickle, threading

def leave_with_the_game():
    os.read(0, 1)  # This returns when the pipe closes, even at a SIGKILL.
    os._exit(1)

question = pickle.load(sys.stdin.buffer)
threading.Thread(target=leave_with_the_game, daemon=True).start()
sys.stdout.buffer.write(pickle.dumps(question()))
sys.stdout.flush()
os._exit(0)
"""


async def apart(question: Callable[[], Answer]) -> Answer:
    """Call a function that pickles. Raises OSError if the process gives no answer."""
    command, pipe = [sys.executable, "-c", _CHILD, *sys.path], subprocess.PIPE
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
