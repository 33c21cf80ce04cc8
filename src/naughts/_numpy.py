"""What every array needs first: NumPy, which is optional, and room in memory."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from importlib import import_module

_SURE_TO_FIT = 1 << 24
_ROOT = "/"
# For cgroups v2 and v1: the line that gives this process's group, and a group's limit.
_CGROUPS = (
    (r"^0::(.*)", "sys/fs/cgroup{}/memory.max"),
    (r"\bmemory\b[\w,]*:(/.*)", "sys/fs/cgroup/memory{}/memory.limit_in_bytes"),
)
# For `ulimit -v` and `ulimit -d`: the limit's name, and that of the kB in use.
_ULIMITS = ("address space", "VmSize"), ("data size", "VmData")


def require_numpy(function: str) -> None:
    try:
        import_module("numpy")
    except ModuleNotFoundError:
        advice = f"{function} needs NumPy. Install it with: pip install numpy"
        raise ModuleNotFoundError(advice, name="numpy") from None


def equal_fields(one: object, other: object) -> bool:
    """The __eq__ of a dataclass that holds arrays."""
    import numpy as np

    if not isinstance(other, type(one)):
        return NotImplemented  # type: ignore[no-any-return]
    return all(np.array_equal(v, getattr(other, name)) for name, v in vars(one).items())


def require_memory(size: int, things: str) -> None:
    if size > _SURE_TO_FIT and size > (available := min(_memory_limits())):
        raise MemoryError(
            f"{things} need {size / 1e9:,.2f} GB of memory ({size:,} bytes), "
            f"but only {available / 1e9:,.2f} GB is available"
        )


def _memory_limits() -> Iterator[int]:
    """Linux grants more than it has, and kills the process that then uses it.

    These are what the machine has free, and the limits of a shell, container or job.
    """
    yield sys.maxsize
    yield from (1024 * int(n) for n in _find(r"MemAvailable: *(\d+)", "proc/meminfo"))
    for name, used in _ULIMITS:
        for most in _find(rf"Max {name} +(\d+)", "proc/self/limits"):
            in_use = _find(rf"{used}:\s*(\d+)", "proc/self/status")
            yield int(most) - 1024 * int(*in_use)
    for line, limit in _CGROUPS:
        names = "".join(_find(line, "proc/self/cgroup")).split("/")
        for depth in range(1, len(names) + 1):  # Each group binds those inside it.
            yield from map(int, _find(r"\d+", limit.format("/".join(names[:depth]))))


def _find(pattern: str, path: str) -> list[str]:
    with contextlib.suppress(OSError), open(_ROOT + path, "rb") as file:
        return re.findall(pattern, os.fsdecode(file.read()), re.MULTILINE)
    return []
