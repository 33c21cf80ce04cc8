"""Limits on memory and time. It is CPU time, so a busy machine fails nobody."""

import os
import signal
import sys
import time
from threading import Thread
from time import process_time, sleep

from . import SLOW, STUCK
from .steps import Steps

_TICK = 0.1


def limit(steps: Steps, memory: int, step_seconds: float, run_seconds: float) -> None:
    clock = steps, step_seconds, run_seconds
    Thread(target=_keep_time, args=clock, daemon=True).start()
    time.sleep = lambda _: None  # A pause for effect would use none of that time.
    if sys.platform == "linux":
        import resource

        sizes = {resource.RLIMIT_DATA: memory, resource.RLIMIT_FSIZE: memory}
        for kind, most in {**sizes, resource.RLIMIT_CORE: 0}.items():
            if not 0 <= resource.getrlimit(kind)[0] <= most:
                resource.setrlimit(kind, (most, most))


def _keep_time(steps: Steps, step_seconds: float, run_seconds: float) -> None:
    taken, since = 0, 0.0
    while (now := process_time()) < steps.began + run_seconds:
        if steps.taken != taken:
            taken, since = steps.taken, now
        if now - since >= step_seconds:
            os._exit(STUCK)
        if sys.platform != "win32":  # It kills a call that never lets this thread run.
            signal.setitimer(signal.ITIMER_PROF, step_seconds + _TICK)
        sleep(_TICK)
    os._exit(SLOW)
