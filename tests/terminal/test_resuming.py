"""The resume command, as Windows's two shells need it."""

import os
import sys
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from naughts import Position
from naughts._match import Match
from naughts._terminal import resuming


@pytest.fixture
def shown(monkeypatch, capsys):
    def shown(python, saved):
        monkeypatch.setattr(sys, "executable", python)
        words = resuming.resume_command(Match(Position.empty()), PureWindowsPath(saved))
        resuming.show_resume_command(words)
        return capsys.readouterr().out.splitlines()

    monkeypatch.setattr(resuming, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    return shown


def test_one_command_serves_both_if_it_needs_no_quotes(shown):
    assert shown(r"C:\Zoë\python.exe", r"C:\game-1.json") == [
        "To resume this game, run:",
        r"  C:\Zoë\python.exe -m naughts --resume C:\game-1.json",
    ]


def test_otherwise_each_has_its_own(shown):
    assert shown(r"C:\My Files\py.exe", "C:\\$a&it's\u2019") == [
        "To resume this game in Command Prompt, run:",
        '  "C:\\My Files\\py.exe" -m naughts --resume "C:\\$a&it\'s\u2019"',
        "To resume this game in PowerShell, run:",
        "  & 'C:\\My Files\\py.exe' -m naughts --resume 'C:\\$a&it''s\u2019\u2019'",
    ]


def test_a_name_that_command_prompt_would_change_is_not_printed(shown):
    assert "--position" in shown("python.exe", "%PATH%.json")[1]
    assert '"100%.json"' in shown("python.exe", "100%.json")[1]
