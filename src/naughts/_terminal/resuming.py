"""The command that goes on with a game. It runs as printed, from any folder."""

import os
import re
import shlex
import sys
from pathlib import Path

from naughts._match import HUMAN, Match
from naughts._terminal.console import say
from naughts.strategies import DEFAULT_SECONDS

_PLAIN_ON_WINDOWS = re.compile(r"[\w\\/:.+-]+")
# Command Prompt or PowerShell acts on these, even between double quotes.
_LIVE_ON_WINDOWS = re.compile("%.*%|[$`\u201c-\u201e]")


def resume_command(match: Match, saved: Path | None, *options: str) -> tuple[str, ...]:
    is_usable = saved and _can_be_quoted(str(saved))
    game = ["--resume", str(saved)] if is_usable else _as_options(match)
    return *_program(), *options, *game


def show_resume_command(words: tuple[str, ...]) -> None:
    command = shlex.join(words)
    if os.name == "nt":
        quoted = (w if _PLAIN_ON_WINDOWS.fullmatch(w) else f'"{w}"' for w in words)
        command = " ".join(quoted)
    advice = " (in PowerShell, with & before it)" if command[0] == '"' else ""
    say(f"To resume this game, run{advice}:")
    print(f"  {command}")  # Rich would spell out a path's accents in the C locale.


def _can_be_quoted(path: str) -> bool:
    """Even in quotes, control codes reach the screen."""
    is_live = os.name == "nt" and _LIVE_ON_WINDOWS.search(path)
    return path.isprintable() and not is_live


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
    if match.chooser.seconds != DEFAULT_SECONDS:
        words += ["--think", repr(match.chooser.seconds).removesuffix(".0")]
    if match.chooser.seed is not None:
        words += ["--seed", str(match.chooser.seed)]
    return words
