"""The one place that chooses between the compiled kernels and their mirrors."""

import os
import sys
import warnings
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NoReturn, get_args

from naughts import hw5
from naughts._rebuild import HOW_TO_REBUILD, NOT_WANTED, is_built, why_not_built

BAD_ARGUMENT = 2  # The command's exit status.
_COMMANDS = "naughts", "pbrain-naughts"
VectorPath = Literal["baseline", "avx2", "avx512"]
PATHS: tuple[VectorPath, ...] = get_args(VectorPath)


@dataclass(frozen=True)
class BackendInfo:
    """Which kernels are running, on which vector path, and why."""

    name: Literal["cython", "python"]
    simd: VectorPath | None
    reason: str


def backend_info() -> BackendInfo:
    """Return the backend in use: its `name`, its `simd` path and the `reason`.

    >>> backend_info().name in ("cython", "python")
    True
    """
    return _INFO


def load(most: str) -> VectorPath:
    """Import the extensions, and use the CPU's best instruction set up to this path."""
    simd = import_module("naughts._native").simd
    too_wide = PATHS[PATHS.index(most) + 1 :]  # A set's name begins with its path.
    simd.use(best := next(s for s in simd.runnable() if not s.startswith(too_wide)))
    return next(filter(best.startswith, PATHS), "baseline")


def _choose(wanted: str, most: str) -> BackendInfo:
    if wanted == "python":
        return BackendInfo("python", None, "NAUGHTS_BACKEND=python was set")
    try:
        return BackendInfo("cython", load(most), "the compiled extensions loaded")
    except Exception as error:  # A mismatched binary raises more than ImportError.
        broken = is_built()
        reason = f"an extension did not load: {error}" if broken else why_not_built()
        explained = f"{reason}\n{HOW_TO_REBUILD}"
        if wanted == "cython":
            _refuse(ImportError(f"NAUGHTS_BACKEND is cython, but {explained}"))
        if broken:
            message = f"naughts is running in pure Python, because {explained}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return BackendInfo("python", None, reason)


def _setting(variable: str, *valid: str) -> str:
    value = os.environ.get(variable, "")
    if value and value not in valid:
        cure = f"leave it unset or use: {', '.join(valid)}"
        _refuse(ValueError(f"{variable} is {value!a}; {cure}"))
    return value


def _refuse(error: Exception) -> NoReturn:
    """Raise it, except in the command, whose main() is not yet there to catch it."""
    if sys.argv and os.path.basename(sys.argv[0]).removesuffix(".exe") in _COMMANDS:
        print(f"naughts: error: {error}", file=sys.stderr)
        sys.exit(BAD_ARGUMENT)
    raise error


_WANTED = _setting("NAUGHTS_BACKEND", "auto", "cython", "python")
_INFO = _choose(_WANTED, _setting("NAUGHTS_SIMD", *PATHS) or PATHS[-1])
FELL_BACK = _INFO.name == "python" != _WANTED and not os.path.exists(NOT_WANTED)

if TYPE_CHECKING or _INFO.name == "python":  # A mirror is the type of its twin.
    from naughts import _pure as kernels
else:
    from naughts import _native as kernels

_five = kernels.assignment
wizards, open_slots, winner = _five.wizards, _five.open_slots, _five.winner
tic_tac_toe, play_games = _five.tic_tac_toe, _five.play_games
# Users call these five directly, so help() should show what it does for the model.
for _kernel in (wizards, open_slots, winner, tic_tac_toe, play_games):
    _model = getattr(hw5, _kernel.__name__)
    _kernel.__doc__, _kernel.__annotations__ = _model.__doc__, _model.__annotations__
