"""The `naughts` command."""

from naughts.cli._main import main

__all__ = ["main"]
