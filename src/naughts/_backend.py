"""The one place that chooses between the compiled kernels and their mirrors."""

import os
import warnings
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal, get_args

from naughts import hw5

# The one list of kernels. These are the mirrors; extensions that load take their names.
from naughts._pure.assignment import play_games as games
from naughts._pure.core import lines, position, tactics
from naughts._pure.engine import root_search
from naughts._pure.exact import odds
from naughts._pure.simulation import (
    bisection,
    lockstep,
    move_by_move,
    turns,
    windows,
    winners,
)
from naughts._pure.solver import proof_search
from naughts._rebuild import HOW_TO_REBUILD

KERNELS = [
    name
    for name, value in list(globals().items())
    if getattr(value, "__name__", "").startswith("naughts._pure.") and name != "games"
]
_EXTENSIONS = [
    *KERNELS,
    "board",
    "play_games",
    "wizards",
    "vectors",
]  # hw5 mirrors two.
_Path = Literal["baseline", "avx2", "avx512"]
_PATHS: tuple[_Path, ...] = get_args(_Path)
# The instruction sets in pyx/simd/sets that are more than the baseline.
_PATH_OF: dict[str, _Path] = {
    "avx2": "avx2",
    "avx512": "avx512",
    "avx512vbmi": "avx512",
}
# setup.py leaves one of these when it installs no extensions.
_NOT_WANTED, _NOT_BUILT = (
    os.path.join(os.path.dirname(__file__), "_native", note)
    for note in ("not-wanted.txt", "not-built.txt")
)


@dataclass(frozen=True)
class BackendInfo:
    """Which kernels are running, on which vector path, and why."""

    name: Literal["cython", "python"]
    simd: _Path | None
    reason: str


def _setting(variable: str, *valid: str) -> str:
    value = os.environ.get(variable, "")
    if value and value not in valid:
        raise ValueError(
            f"{variable} is {value!a}; leave it unset or use: {', '.join(valid)}"
        )
    return value


def _why_not_built() -> str:
    for note in (_NOT_WANTED, _NOT_BUILT):
        with suppress(OSError), open(note, encoding="utf-8") as file:
            return file.read()
    return "the extensions are not built for this Python"


def _path_of(instruction_set: str) -> _Path:
    return _PATH_OF.get(instruction_set, "baseline")


def _load_extensions(most: str) -> BackendInfo:
    loaded = {name: import_module(f"naughts._native.{name}") for name in _EXTENSIONS}
    vectors, allowed = loaded["vectors"], _PATHS[: _PATHS.index(most) + 1]
    best = next(name for name in vectors.runnable() if _path_of(name) in allowed)
    vectors.use(best)
    return BackendInfo("cython", _path_of(best), "the compiled extensions loaded")


def _choose() -> BackendInfo:
    wanted = _setting("NAUGHTS_BACKEND", "auto", "cython", "python")
    most = _setting("NAUGHTS_SIMD", *_PATHS) or _PATHS[-1]
    if wanted == "python":
        return BackendInfo("python", None, "NAUGHTS_BACKEND=python was set")
    try:
        return _load_extensions(most)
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
FELL_BACK = _INFO.name == "python" and not (
    os.environ.get("NAUGHTS_BACKEND") == "python" or os.path.exists(_NOT_WANTED)
)

if TYPE_CHECKING or _INFO.name == "python":
    from naughts._pure.assignment.play_games import play_games, tic_tac_toe
    from naughts.hw5 import open_slots, winner, wizards
else:
    from naughts._native import board
    from naughts._native import play_games as games
    from naughts._native import wizards as names

    globals().update({n: import_module(f"naughts._native.{n}") for n in KERNELS})
    open_slots, winner, wizards = board.open_slots, board.winner, names.wizards
    play_games, tic_tac_toe = games.play_games, games.tic_tac_toe
    # Cython keeps annotations only as text, so the kernels take those of hw5.
    for _kernel in (open_slots, play_games, tic_tac_toe, winner, wizards):
        _mirror = getattr(hw5, _kernel.__name__)
        _kernel.__doc__ = _mirror.__doc__
        _kernel.__annotations__ = _mirror.__annotations__
