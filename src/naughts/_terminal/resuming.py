"""The command that goes on with a game. It runs as printed, from any folder."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from naughts._match import HUMAN, Match
from naughts._terminal.console import say
from naughts.strategies import DEFAULT_SECONDS


def resume_command(match: Match, saved: Path | None, *options: str) -> str:
    # No quoting that every shell knows can keep control codes off the screen.
    is_usable = saved and str(saved).isprintable()
    game = ["--resume", str(saved)] if is_usable else _as_options(match)
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*_program(), *options, *game])


def show_resume_command(command: str) -> None:
    say("To resume this game, run:")
    print(f"  {command}")  # Rich would spell out a path's accents in the C locale.


def _program() -> list[str]:
    """A full path, since our PATH may not be the shell's, as under `uv run`."""
    script = Path(sys.argv[0])
    if script.name == "naughts" and os.access(script, os.X_OK):
        return [os.path.abspath(script)]
    return [sys.executable, "-m", "naughts"]


def _as_options(match: Match) -> list[str]:
    words = ["--position", str(match.position), "--k", str(match.position.k)]
    for side, player in match.players.items():
        if player != HUMAN:
            words += [f"--{side.lower()}", player]
    if match.engine.seconds != DEFAULT_SECONDS:
        words += ["--think", repr(match.engine.seconds).removesuffix(".0")]
    if match.engine.seed is not None:
        words += ["--seed", str(match.engine.seed)]
    return words
