import io
import re
import signal
import sys
import threading

import pytest
from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style

from helpers import wait_until
from naughts import Outcome, Position
from naughts._terminal import heat_map, progress
from naughts._terminal.console import say
from naughts._terminal.drawing import show_grid
from naughts._terminal.tables import chart


@pytest.fixture
def terminal(monkeypatch, modern_console):
    """Call it with "stdout" or "stderr" to make that a terminal, which it returns."""

    def replace(name):
        stream = io.StringIO()
        stream.isatty = lambda: True
        monkeypatch.setattr(sys, name, stream)
        return stream

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "")
    return replace


@pytest.mark.parametrize("is_legacy", [False, True])
def test_a_legacy_windows_console_gets_no_codes(terminal, monkeypatch, is_legacy):
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: is_legacy)
    stdout = terminal("stdout")
    show_grid(Position.parse("XXX/OO-/---"))
    say(chart({"5": 1, "6": 2}))
    assert "*X*" in stdout.getvalue()
    assert ("\x1b" not in stdout.getvalue()) == is_legacy


def test_bars_are_in_proportion(capsys):
    say(chart({"5": 100, "6-7": 400, "8": 0}))
    assert capsys.readouterr().out.replace("-" * 10, "━" * 10).splitlines() == [
        "    5  100  " + "━" * 10,
        "  6-7  400  " + "━" * 40,
        "    8    0",
    ]


def test_ctrl_c_just_as_the_spinner_starts(terminal, monkeypatch):
    def interrupt_then_push(console, hook):
        signal.raise_signal(signal.SIGINT)
        wait_until(interrupted.is_set)
        push(console, hook)

    def handle(*_):
        interrupted.set()
        raise KeyboardInterrupt

    interrupted, push = threading.Event(), Console.push_render_hook
    monkeypatch.setattr(Console, "push_render_hook", interrupt_then_push)
    stderr, usual = terminal("stderr"), signal.signal(signal.SIGINT, handle)
    try:
        with pytest.raises(KeyboardInterrupt), progress.spinner("Counting"):
            wait_until(lambda: False)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert "Counting" in stderr.getvalue()
    assert stderr.getvalue().endswith("\x1b[2K")  # The line was rubbed out.


@pytest.mark.parametrize("system", list(ColorSystem)[:3], ids=str)
def test_the_heat_maps_colours_all_differ(system):
    styles = [*heat_map._HEATS, *heat_map._RESULTS.values()]
    shown = {Style.parse(style).bgcolor.downgrade(system).number for style in styles}
    assert len(shown) == len(styles)


def test_the_heat_map_colours_a_win_and_a_loss_apart(terminal):
    stdout, outcomes = terminal("stdout"), {7: Outcome("O", 3), 8: Outcome("X", 2)}
    heat_map.show_heat_map(Position.parse("XOX/OXX/O--"), {7: 0.5, 8: 0.5}, 0, outcomes)
    (win, loss) = re.findall(r"\[([\d;]+)m [WL]\d", stdout.getvalue())
    assert win != loss
