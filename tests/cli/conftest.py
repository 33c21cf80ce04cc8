import shlex
import sys

import pytest

from naughts.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command line here; return its status, stdout and stderr."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["naughts", *shlex.split(line)])
        try:
            status = main()
        except SystemExit as exit_:
            status = exit_.code
        return status, *capsys.readouterr()

    return run
