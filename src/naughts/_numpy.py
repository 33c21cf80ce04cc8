"""What every array needs first: NumPy, which is optional, and room in memory."""

import contextlib
import re
import sys
from importlib import import_module

_SURE_TO_FIT = 1 << 24
# Linux grants more than it has, and kills the process that then uses it. These give
# what the machine has free, and a container's limit under cgroups v2 and v1.
_LIMITS = (
    ("/proc/meminfo", r"MemAvailable: *(\d+) kB", 1024),
    ("/sys/fs/cgroup/memory.max", r"(\d+)", 1),
    ("/sys/fs/cgroup/memory/memory.limit_in_bytes", r"(\d+)", 1),
)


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
    if size > _SURE_TO_FIT and size > (available := _available_memory()):
        raise MemoryError(
            f"{things} need {size / 1e9:,.2f} GB of memory ({size:,} bytes), "
            f"but only {available / 1e9:,.2f} GB is available"
        )


def _available_memory() -> int:
    limits = [sys.maxsize]
    for path, pattern, unit in _LIMITS:
        with contextlib.suppress(OSError), open(path, encoding="utf-8") as file:
            limits += [int(n) * unit for n in re.findall(pattern, file.read())]
    return min(limits)
