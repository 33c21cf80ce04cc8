"""What every array needs first: NumPy, which is optional, and room in memory."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

_SURE_TO_FIT = 1 << 24
_ROOT = "/"
# Each is for version 2 of cgroups, or else version 1.
_OWN_CGROUP = r"^(?:0:|\d+:[\w,]*memory):/(.*)"
_CGROUP_LIMITS = "{}/memory.max", "memory/{}/memory.limit_in_bytes"


def require_numpy() -> ModuleType:
    try:
        return import_module("numpy")
    except ModuleNotFoundError:
        advice = "arrays and batched strategies need NumPy: pip install numpy"
        raise ModuleNotFoundError(advice, name="numpy") from None


class _NumPy:
    """Loads NumPy when one of its names is first used."""

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(require_numpy(), name))
        return value


if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
else:
    np = _NumPy()

AnyBoards: TypeAlias = "ArrayLike"
Array: TypeAlias = "NDArray[Any]"
Marks: TypeAlias = "NDArray[np.int8]"
Cells: TypeAlias = "NDArray[np.int16]"
Counts: TypeAlias = "NDArray[np.int64]"
Results: TypeAlias = "NDArray[np.str_]"


def equal_fields(one: object, other: object) -> bool:
    """The __eq__ of a dataclass that holds arrays."""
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

    These are what the machine has free, and the limits of a container or a job.
    """
    yield sys.maxsize
    yield from (1024 * int(n) for n in _find(r"MemAvailable: *(\d+)", "proc/meminfo"))
    for group in map(Path, _find(_OWN_CGROUP, "proc/self/cgroup")):
        # Each group binds those inside it.
        for each, file in product((group, *group.parents), _CGROUP_LIMITS):
            yield from map(int, _find(r"\d+", "sys/fs/cgroup/" + file.format(each)))


def _find(pattern: str, path: str) -> list[str]:
    with suppress(OSError):
        return re.findall(pattern, os.fsdecode(Path(_ROOT, path).read_bytes()), re.M)
    return []
