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


def test_otherwise_both_take_double_quotes(shown):
    assert shown("py.exe", "a&it's\u2019 100%") == [
        "To resume this game, run:",
        '  py.exe -m naughts --resume "a&it\'s\u2019 100%"',
    ]
    assert shown(r"C:\My Files\py.exe", "a.json") == [
        "To resume this game, run (in PowerShell, with & before it):",
        r'  "C:\My Files\py.exe" -m naughts --resume a.json',
    ]


@pytest.mark.parametrize("name", ["%PATH%", "$HOME", "a`n", "a\u201d; b"])
def test_a_name_that_either_would_act_on_is_not_printed(shown, name):
    assert "--position" in shown("python.exe", name)[1]
