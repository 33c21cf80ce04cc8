"""Code that never returns, and files that do not load."""

import sys
from functools import partial

import pytest

from answers import PLAIN, commented, spoilt
from naughts._checker.judging.cases import check_cases
from naughts._checker.running import process
from naughts._checker.running.program import NotLoadedError

check_open_slots = partial(check_cases, "open_slots")
check_winner = partial(check_cases, "winner")

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="a limit of Linux's")


def in_open_slots(line):
    return spoilt("slots = []", f"slots = []\n    {line}")


@pytest.mark.parametrize(
    ("line", "message", "got"),
    [
        ("input('Move? ')", "called input()", "a wait"),
        ("try: input()\n    except: pass", "called input()", "a wait"),
        ("exit()", "called exit()", "the end"),
        ("raise KeyboardInterrupt", "raised an exception", "KeyboardInterrupt"),
        ("open_slots(board)", "raised an exception", "RecursionError"),
        ("while True: print(board)", "printed too much", "over 10,000 characters"),
        ("print('X' * 10**7)", "printed too much", "over 10,000 characters"),
        pytest.param("[0] * 10**9", "used too much memory", "512 MB", marks=on_linux),
    ],
)
def test_a_mishap_is_shown_with_its_line(problems, line, message, got):
    (problem,) = problems(check_open_slots, in_open_slots(line))
    assert problem.call == f"open_slots({['-'] * 9})"
    assert problem.message == f"It {message}."
    assert got in problem.got
    assert problem.code == line.split("\n")[0]
    assert len(problem.printed or "") < 2000


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("while board[4] == 'O': pass", "did not finish"),
        ("board[4] == 'O' and sum(range(10**18))", "did not finish"),  # With the GIL.
        ("board[4] == 'O' and __import__('os')._exit(0)", "stopped Python"),
    ],
)
def test_the_call_that_never_answers_is_named(problems, monkeypatch, line, message):
    monkeypatch.setattr(process, "STEP_SECONDS", 1)
    (problem,) = problems(check_open_slots, in_open_slots(line))
    assert problem.message == f"It {message}."
    assert problem.call == f"open_slots({list('X---O----')})"
    assert problem.expected == "[1, 2, 3, 5, 6, 7, 8]"


def test_many_slow_calls_run_out_of_time_too(problems, monkeypatch):
    monkeypatch.setattr(process, "RUN_SECONDS", 1)
    (problem,) = problems(check_open_slots, in_open_slots("sum(range(10**6))"))
    assert problem.message == "It is too slow."


def test_only_cpu_time_counts(problems, monkeypatch):
    """The wait stands for a busy machine."""
    monkeypatch.setattr(process, "STEP_SECONDS", 1)
    wait = "import threading; 'X' in board or threading.Event().wait(1.5)"
    assert not problems(check_open_slots, in_open_slots(wait))
    assert not problems(check_open_slots, in_open_slots("import time; time.sleep(9)"))


def test_but_a_wait_for_ever_ends(problems, monkeypatch):
    monkeypatch.setattr(process, "_PATIENCE", 0.5)
    wait = "import threading; threading.Event().wait()"
    (problem,) = problems(check_open_slots, in_open_slots(wait))
    assert (problem.kind, problem.got) == ("time", "nothing after a long wait")


def test_a_file_may_load_a_compiled_library(load):
    assert not load("import numpy.linalg\n" + PLAIN).faults


def test_what_a_file_writes_goes_nowhere(report, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    litter = "import os; open('log', 'w'); os.write(1, b'out'); os.write(2, b'error')\n"
    assert report(litter + PLAIN).checks[0].status == "passed"
    assert not list(tmp_path.iterdir())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("n = int(input())", "called input()"),
        ("exit()", "called exit()"),
        ("while True: print()", "printed too much"),
        ("while True: pass", "did not finish"),
        ("import no_such_module", "raised an exception"),
    ],
)
def test_a_line_that_does_not_load_is_left_out(load, line, message):
    code = f"{line}\nBLANK = '-'\n" + spoilt(
        "board[cell] == '-'", "board[cell] == BLANK"
    )
    program = load(f"{code}exit()\n")
    (fault,) = program.faults
    assert (fault.message, fault.line, fault.code) == (f"This line {message}.", 1, line)
    assert not check_open_slots(program)[0]


def test_endless_faults_are_not_all_tried(load):
    program = load("x = 1 / 0\n" * 999 + PLAIN)
    assert len(program.faults) == 10
    with pytest.raises(NotLoadedError):
        check_winner(program)


def test_a_function_is_not_blamed_for_what_did_not_load(problems):
    code = spoilt("slots = []", "slots = empty()") + "def empty(: return []"
    with pytest.raises(NotLoadedError):
        problems(check_open_slots, code)


def test_but_it_is_for_its_own_slip(problems):
    code = spoilt("return slots", "return slot") + "play_games(1)"
    (problem,) = problems(check_open_slots, code)
    assert (problem.code, problem.got[:9]) == ("return slot", "NameError")


@pytest.mark.parametrize("after", ["", "winner = 3", "exit()"])
def test_a_missing_function(problems, after):
    (problem,) = problems(check_winner, spoilt("def winner", "def judge") + after)
    assert problem.message == "The file has no function called winner."


def test_a_future_import_holds_for_the_whole_file(load):
    code = "from __future__ import annotations\ndef f(x: Unknown): pass\n"
    assert not load(code + commented(PLAIN)).faults
