"""The game and the commands in a real pseudo-terminal."""

import contextlib
import importlib.util
import json
import os
import re
import signal
import sys
import time

import pexpect
import psutil
import pyte
import pytest

from helpers import PATIENCE, needs, wait_until, wait_until_busy
from naughts._match import Match
from naughts._match.saver import Saver
from naughts.position import Position, positions_along

pytestmark = needs("pseudo-terminal that pexpect can drive")


@pytest.fixture
def start():
    def spawn(*arguments, **env):
        clean = {"NO_COLOR": "", "TERM": "xterm", "COLUMNS": "80", "LC_ALL": "C.UTF-8"}
        child = pexpect.spawn(
            sys.executable,
            ["-m", "naughts", *arguments],
            env=os.environ | clean | env,
            encoding="utf-8",
            timeout=PATIENCE,
            dimensions=(50, 80),
            # A test run in the background would pass on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        children.append(child)
        return child

    children = []
    yield spawn
    for child in children:
        child.close(force=True)


def answer(child, *lines):
    for line in lines:
        child.expect(r"(choice|3x3\)|move): ")
        child.sendline(line)


def wait_for_a_key(child):
    # Python misses a signal that falls between a prompt and its wait for a key.
    if psutil.LINUX:
        wait_until(lambda: psutil.Process(child.pid).status() == psutil.STATUS_SLEEPING)
    else:  # macOS calls a process running even while it waits.
        time.sleep(1)


def wait_for_the_bar(child):
    for _ in range(2):  # The first is drawn before the line has quite started.
        child.expect(r"Playing \|")


def finish(child):
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.exitstatus


def screen_of(output):
    screen = pyte.Screen(80, 50)
    pyte.Stream(screen).feed(output)
    return screen


def test_colours_and_the_winning_line(start):
    child = start("--position", "XX-/OO-/---")
    answer(child, "1", "3")
    child.expect("wins!")
    rows = screen_of(child.before).buffer.values()
    marks = [c for row in rows for c in row.values() if c.data in "XO"][:5]
    assert [mark.reverse for mark in marks] == [True] * 3 + [False] * 2
    colours = {(mark.data, mark.fg) for mark in marks}
    assert colours == {("X", "red"), ("O", "cyan")}
    answer(child, "2")
    assert finish(child) == 0


def test_no_color(start):
    child = start("--position", "XX-/OO-/---", NO_COLOR="1")
    answer(child, "1", "3")
    child.expect("X wins!")
    assert "*X*│*X*│[X]" in child.before
    assert not re.search(r"\x1b\[[\d;]*m", child.before)


def test_19x19_fits_80_columns(start):
    child = start("--size", "19")
    answer(child, "1", "19 19")
    child.expect("your move")
    lines = screen_of(child.before).display
    assert any(re.fullmatch(r"19 ( · ){18}\[X\] *", line) for line in lines)


@pytest.mark.skipif(not importlib.util.find_spec("readline"), reason="needs readline")
def test_arrow_keys_edit_the_line(start):
    child = start("--size", "4")
    answer(child, "1", " 3\x1b[D\x1b[D2", "moves")
    child.expect_exact("1. X c2")


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_leaving_in_a_game_prints_the_resume_command(start, state_folder, key, status):
    child = start()
    answer(child, "1", "", "5")
    child.expect("O, your move: ")
    wait_for_a_key(child)
    child.sendcontrol(key)
    assert finish(child) == status
    (save,) = state_folder.iterdir()
    assert f"-m naughts --resume {save}" in child.before


def test_ctrl_c_while_the_computer_thinks(start, state_folder):
    machines = "--x", "computer", "--o", "computer"
    child = start(*machines, "--think", "99", "--size", "15 k=5")
    answer(child, "1")
    child.expect("in a row wins")
    wait_until_busy(child.pid)
    child.sendcontrol("c")
    assert finish(child) == 130
    (save,) = state_folder.iterdir()
    assert f"--resume {save}" in child.before


def test_a_long_simulation_shows_a_bar_and_ctrl_c_gives_the_tally_so_far(start):
    child = start("simulate", "1e15", "--json")
    wait_for_the_bar(child)
    child.sendcontrol("c")
    assert finish(child) == 130
    tally = json.loads(child.before[child.before.index("{") :])
    assert tally["partial"] is True
    assert 0 < tally["games"] == sum(tally["lengths"].values())


def test_a_partial_tally_says_so(start):
    child = start("simulate", "1e15")
    wait_for_the_bar(child)
    child.sendcontrol("c")
    assert finish(child) == 130
    assert "partial results" in child.before


def test_a_long_search_shows_its_progress(start):
    child = start("solve", "--size", "4x16", "--k", "4")
    child.expect(r"Searching.*\d%")
    child.sendcontrol("c")
    assert finish(child) == 130


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL", "SIGINT"])
def test_no_signal_leaves_the_cursor_hidden(start, name):
    ending = signal.Signals[name]
    child = start("solve", "--size", "4x16", "--k", "4")
    child.expect("Searching")
    output = child.before
    child.kill(ending)
    finish(child)
    assert not screen_of(output + child.before).cursor.hidden
    assert (child.signalstatus or child.exitstatus - 128) == ending


def test_a_narrow_terminal_breaks_lines_between_words_but_never_a_command(start):
    child = start("--size", "9", COLUMNS="30")
    answer(child, "1", "nonsense", "quit")
    shown = re.sub(r"\x1b\[[\d;?]*[a-z]", "", child.before).splitlines()[1:-1]
    assert len(shown) > 1
    assert max(map(len, shown)) <= 30
    advice = "Type a row and a column, such as 2 3 or c2."
    assert (
        " ".join(map(str.strip, shown)) == f"'nonsense' is not a valid move. {advice}"
    )
    child.expect_exact(f"--position {'/'.join(['-' * 9] * 9)} --k 3")


@pytest.mark.parametrize("columns", ["0", "5", "30"])
def test_no_width_loses_a_figure(start, columns):
    child = start("odds", "--size", "4", COLUMNS=columns, NO_COLOR="1")
    child.expect("Exact")  # Any spinner has gone by now.
    assert finish(child) == 0
    figures = "4x4, 3 58.7629% 3705763/6306300 41.0973% 2591717/6306300 0.1399% 1/715"
    assert sorted(re.findall(r"\d", child.before)) == sorted(re.findall(r"\d", figures))


def test_a_killed_menu_game_is_resumed(start):
    child = start("--size", "3", "--o", "medium")
    answer(child, "1", "a1")
    child.expect("plays.*your move")
    child.kill(signal.SIGKILL)
    child = start("--resume")
    answer(child, "undo", "c3")
    child.expect_exact("Player O (medium) plays")
    answer(child, "moves")
    child.expect_exact("1. X c3  2. O")


def thinking_in_full_screen(start):
    child = start("--full-screen", "--size", "gomoku", "--o", "computer", "--think=1e6")
    child.expect("your move")
    child.send("\r")
    child.expect("is thinking")
    wait_until_busy(child.pid)
    return child


@pytest.mark.parametrize(("how", "status"), [("q", 0), ("\x03", 130), (None, 143)])
def test_leaving_the_full_screen_does_not_wait_for_the_computer(start, how, status):
    child = thinking_in_full_screen(start)
    child.send(how) if how else child.kill(signal.SIGTERM)
    child.expect_exact("\x1b[?1049l")  # The terminal is put back.
    assert finish(child) == status
    assert "-m naughts --full-screen --resume /" in child.before


def test_what_python_prints_as_it_starts_does_no_harm(start, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome to the lab')")
    options = "--full-screen", "--position=XX-/OO-/---", "--x", "computer"
    child = start(*options, PYTHONPATH=str(tmp_path))
    child.expect("Welcome")
    child.expect("X wins!")
    child.send("q")
    assert finish(child) == 0


def test_a_terminal_shows_the_latest_games_and_resume_says_if_it_skips_one(start):
    for moves in [[4]] + [[0, 3, 1, 4, 2]] * 20:
        match = Match(positions_along(Position.empty(), moves)[-1], moves)
        (saver := Saver(autosaves=True)).follow(match)
        os.utime(saver.file.path, (len(moves),) * 2)
    for options, shown in ([], 15), (["--all"], 20):
        assert finish(child := start("games", *options)) == 0
        assert child.before.count("X won") == shown
        assert ("the latest of 21" in child.before) == (not options)
    start("--resume").expect("Your latest game is finished. This one is from 19")


def test_a_killed_full_screen_game_is_resumed(start):
    thinking_in_full_screen(start).kill(signal.SIGKILL)
    child = start("--resume", "--o", "human")
    answer(child, "moves")
    child.expect_exact("1. X h8")


@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", None)])
def test_check_shows_a_bar_and_leaves_no_process_behind(start, tmp_path, stop, status):
    def is_running(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    def find_sleepers():
        with contextlib.suppress(psutil.NoSuchProcess):
            sleepers[:] = psutil.Process(child.pid).children()
        return sleepers

    file, sleepers = tmp_path / "hw5.py", []
    deaf = "signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    file.write_text(f"import signal, time\n{deaf}\ntime.sleep(999)")
    child = start("check", *[str(file)] * 99, TMPDIR=str(tmp_path))
    for _ in range(2):
        child.expect(r"Checking \|")
    wait_until(find_sleepers)
    child.kill(signal.Signals[stop])
    assert finish(child) == status
    wait_until(lambda: not any(map(is_running, sleepers)))
