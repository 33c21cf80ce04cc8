"""The one place that chooses between the compiled kernels and their mirrors."""

import os
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from naughts import _native, hw5
from naughts._rebuild import HOW_TO_REBUILD, NOT_WANTED, why_not_built
from naughts._settings import refuse, setting


@dataclass(frozen=True)
class BackendInfo:
    """Which kernels are running, on which vector path, and why."""

    name: Literal["cython", "python"]
    simd: _native.VectorPath | None
    reason: str


def backend_info() -> BackendInfo:
    """Return the backend in use: its `name`, its `simd` path and the `reason`.

    >>> backend_info().name in ("cython", "python")
    True
    """
    return _INFO


def _choose(wanted: str, most: str) -> BackendInfo:
    if wanted == "python":
        return BackendInfo("python", None, "NAUGHTS_BACKEND=python was set")
    try:
        return BackendInfo(
            "cython", _native.load(most), "the compiled extensions loaded"
        )
    except Exception as error:  # A mismatched binary raises more than ImportError.
        broken = _native.is_built()
        reason = f"an extension did not load: {error}" if broken else why_not_built()
        explained = f"{reason}\n{HOW_TO_REBUILD}"
        if wanted == "cython":
            refuse(ImportError(f"NAUGHTS_BACKEND is cython, but {explained}"))
        if broken:
            message = f"naughts is running in pure Python, because {explained}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return BackendInfo("python", None, reason)


_WANTED = setting("NAUGHTS_BACKEND", "auto", "cython", "python")
_INFO = _choose(_WANTED, setting("NAUGHTS_SIMD", *_native.PATHS) or _native.PATHS[-1])
FELL_BACK = _INFO.name == "python" != _WANTED and not os.path.exists(NOT_WANTED)

if TYPE_CHECKING or _INFO.name == "python":  # A mirror is the type of its twin.
    from naughts import _pure as kernels
else:
    from naughts import _native as kernels

wizards = kernels.wizards.wizards
open_slots, winner = kernels.board.open_slots, kernels.board.winner
tic_tac_toe, play_games = kernels.play_games.tic_tac_toe, kernels.play_games.play_games
# Users call these five directly, so help() should show what it does for the model.
for _kernel in (wizards, open_slots, winner, tic_tac_toe, play_games):
    _model = getattr(hw5, _kernel.__name__)
    _kernel.__doc__, _kernel.__annotations__ = _model.__doc__, _model.__annotations__
