"""The one place that chooses between the compiled kernels and their mirrors."""

import os
import warnings
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal

from naughts import hw5
from naughts._rebuild import HOW_TO_REBUILD

__all__ = [
    "FELL_BACK",
    "backend_info",
    "lines",
    "odds",
    "open_slots",
    "play_games",
    "search",
    "simulation",
    "tactics",
    "tic_tac_toe",
    "winner",
    "wizards",
]

_EXTENSIONS = (
    "board",
    "games",
    "lines",
    "names",
    "odds",
    "search",
    "simulation",
    "tactics",
)
_WITH_AVX2 = ("games", "simulation", "tactics")
_ASKED = "NAUGHTS_BACKEND=python was set"  # setup.py's note begins the same way.


@dataclass(frozen=True)
class BackendInfo:
    """Which kernels are running, on which vector path, and why."""

    name: Literal["cython", "python"]
    simd: Literal["avx2", "baseline"] | None
    reason: str


def _setting(variable: str, *valid: str) -> str:
    value = os.environ.get(variable, "")
    if value and value not in valid:
        raise ValueError(
            f"{variable} is {value!a}; leave it unset or use: {', '.join(valid)}"
        )
    return value


def _why_not_built() -> str:
    note = os.path.join(os.path.dirname(__file__), "_native", "not-built.txt")
    try:
        with open(note, encoding="utf-8") as file:
            return file.read()
    except OSError:
        return "the extensions are not built for this Python"


def _load_extensions(*, want_avx2: bool) -> BackendInfo:
    loaded = {name: import_module(f"naughts._native.{name}") for name in _EXTENSIONS}
    switched = [loaded[name]._use_avx2(want_avx2) for name in _WITH_AVX2]
    simd: Literal["avx2", "baseline"] = "avx2" if all(switched) else "baseline"
    return BackendInfo("cython", simd, "the compiled extensions loaded")


def _choose() -> BackendInfo:
    wanted = _setting("NAUGHTS_BACKEND", "auto", "cython", "python")
    want_avx2 = not _setting("NAUGHTS_SIMD", "baseline")
    if wanted == "python":
        return BackendInfo("python", None, _ASKED)
    try:
        return _load_extensions(want_avx2=want_avx2)
    except Exception as error:  # A mismatched binary raises more than ImportError.
        broken = any(find_spec(f"naughts._native.{name}") for name in _EXTENSIONS)
        reason = f"an extension did not load: {error}" if broken else _why_not_built()
        explained = f"{reason}\n{HOW_TO_REBUILD}"
        if wanted == "cython":
            raise ImportError(f"NAUGHTS_BACKEND is cython, but {explained}") from error
        if broken:
            message = f"naughts is running in pure Python, because {explained}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return BackendInfo("python", None, reason)


def backend_info() -> BackendInfo:
    """Return the backend in use: its `name`, its `simd` path and the `reason`."""
    return _INFO


_INFO = _choose()
FELL_BACK = _INFO.name == "python" and not _INFO.reason.startswith(_ASKED)

if TYPE_CHECKING or _INFO.name == "python":
    from naughts._pure import lines, odds, search, simulation, tactics
    from naughts.hw5 import open_slots, play_games, tic_tac_toe, winner, wizards
else:
    from naughts._native import lines, odds, search, simulation, tactics
    from naughts._native.board import open_slots, winner
    from naughts._native.games import play_games, tic_tac_toe
    from naughts._native.names import wizards

    # Cython keeps annotations only as text, so these are written once, in hw5.
    for _kernel in (open_slots, play_games, tic_tac_toe, winner, wizards):
        _mirror = getattr(hw5, _kernel.__name__)
        _kernel.__doc__ = _mirror.__doc__
        _kernel.__annotations__ = _mirror.__annotations__
