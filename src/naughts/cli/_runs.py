"""What `simulate` and `compare` share: players by name, and a run of their games."""

import os
import re
import sys
import time
import traceback
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import redirect_stdout
from pkgutil import resolve_name
from typing import Any

from naughts import _backend
from naughts._quoting import quoted
from naughts._rebuild import HOW_TO_REBUILD
from naughts._terminal.console import complain
from naughts._terminal.progress import progress_bar
from naughts.strategies import LADDER, NAMES, STRATEGIES, Strategy, name_of

WHO = f"{', '.join(NAMES)}, a level from 1 to {len(LADDER)}, or module:function"
_MISTAKES = ImportError, SyntaxError, AttributeError, TypeError


def who(text: str) -> str:
    """A module may be written as its file: ./bots/mine.py is bots.mine."""
    if (name := name_of(text)) in STRATEGIES:
        return name
    dotted = re.sub(r"[/\\]", ".", text.strip().replace(".py:", ":")).removeprefix("..")
    if re.fullmatch(r"\w[\w.]*:[\w.]+", dotted):
        return dotted
    raise ArgumentTypeError(f"invalid choice: {quoted(text)} (choose {WHO})")


def run_games(
    names: tuple[str, str],
    games: int,
    play: Callable[..., object],
    report: Callable[[Any, float], None],
) -> None:
    """`play` takes two strategies and `progress`; `report`, its result and seconds."""
    latest: list[Any] = []

    def keep(so_far: Any) -> None:
        if not latest and _backend.FELL_BACK:
            why = _backend.backend_info().reason
            complain(f"naughts: using slow pure Python, because {why}")
            complain(HOW_TO_REBUILD, wrap=False)
        latest[:] = so_far, time.perf_counter() - start
        show_done(so_far.games)

    try:  # What a player prints must not spoil the report.
        with redirect_stdout(sys.stderr), progress_bar("Playing", games) as show_done:
            strategies, start = list(map(_loaded, names)), time.perf_counter()
            play(*strategies, progress=keep)
    except Exception as error:
        latest.clear()
        if _is_from_a_player(error) and not isinstance(error, MemoryError):
            traceback.print_exc()
            raise SystemExit(_backend.BAD_ARGUMENT) from None
        if isinstance(error, _MISTAKES):
            raise ValueError(error) from None
        raise
    finally:  # After Ctrl-C too.
        if latest:
            report(*latest)


def _loaded(name: str) -> Strategy:
    if name in STRATEGIES:
        return name
    sys.path.insert(0, os.getcwd())
    if not callable(function := resolve_name(name)):
        raise TypeError(f"{name} is not a function")
    return function  # type: ignore[no-any-return]


def _is_from_a_player(error: Exception) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    packages = {f.f_globals.get("__name__", "").split(".")[0] for f, _ in frames}
    return bool(packages - {"naughts"} - sys.stdlib_module_names)
