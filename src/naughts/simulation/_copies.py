"""Fresh random state for a strategy that was copied, which would repeat its draws."""

import gc
import os
import sys
from collections.abc import Iterator
from random import Random
from types import FunctionType, ModuleType
from typing import Any
from weakref import WeakSet

_LIBRARIES = "random", "numpy.random", "torch"  # Each has a generator of its own.
# An imported function outlasts a task, so one look at its many globals will do.
_looked_at: WeakSet[FunctionType] = WeakSet()


def here() -> tuple[int, int]:
    """This interpreter, as against a fork of it or another in its process."""
    return os.getpid(), id(sys)


def reseed(copy: object, *, is_away: bool) -> None:
    """Unless it is away from the caller, its classes and globals are the caller's."""
    numpy, torch = map(sys.modules.get, _LIBRARIES[1:])
    kinds = Random, numpy.RandomState if numpy else (), torch.Generator if torch else ()
    left_out = ModuleType if is_away else ModuleType | FunctionType | type
    for part in _parts(copy, left_out):
        if issubclass(type(part), kinds):  # isinstance would wake a lazy proxy.
            part.seed()
        elif numpy and issubclass(type(part), numpy.Generator):
            part.bit_generator.state = type(part.bit_generator)().state
    for name in sys.modules.keys() & _LIBRARIES if is_away else ():
        sys.modules[name].seed()


def _parts(whole: object, left_out: Any) -> Iterator[Any]:
    """All that can be reached from it, a function's globals included."""
    seen, unseen = dict[int, object](), [whole]
    while unseen:
        if id(part := unseen.pop()) in seen or issubclass(type(part), left_out):
            continue
        if type(part) is FunctionType:
            if part in _looked_at:
                continue
            _looked_at.add(part)
        seen[id(part)] = part
        unseen += gc.get_referents(part)
        yield part
