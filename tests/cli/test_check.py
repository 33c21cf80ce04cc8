import json
import os
import shlex
from pathlib import Path

import pytest

from answers import ODD, PLAIN, RECURSIVE, commented, spoilt
from helpers import (
    CLEAR_SCREEN,
    ON_WINDOWS,
    PATIENCE,
    press_ctrl_c,
    running,
    wait_until,
)
from naughts import hw5

CHECKS = [
    "loading", "wizards", "open_slots", "winner", "tic_tac_toe", "play_games",
    "rules", "comments",
]  # fmt: skip
NO_SUCH_FILE = "" if ON_WINDOWS else "No such file"  # Windows has its own words.


@pytest.fixture
def check(run, tmp_path, monkeypatch):
    """Call it with any options, and the code of each file by its name."""

    def check(files, options=""):
        for name, code in files.items():
            Path(name).write_text(code, encoding="utf-8")
        return run(f"check {shlex.join(files)} {options}")

    monkeypatch.chdir(tmp_path)
    return check


def test_the_model_answer_passes(run):
    status, out, err = run(f"check {shlex.quote(hw5.__file__)}")
    assert (status, err) == (0, "")
    assert [line.split()[:2] for line in out.splitlines()[1:9]] == [
        ["pass", name] for name in CHECKS
    ]
    assert out.endswith("8 of 8 checks passed.\n")


def test_right_answers_in_any_style_pass(check):
    windows = "\ufeff" + commented(PLAIN).replace("\n", "\r\n")
    files = {"a.py": windows, "random.py": commented(RECURSIVE), "c": commented(ODD)}
    assert check(files) == (
        0,
        "file       mark  passed  problems\n"
        "a.py         40  8 of 8\n"
        "random.py    40  8 of 8\n"
        "c            40  8 of 8\n"
        "\n"
        "3 of 3 files passed.\n",
        "",
    )


def test_a_class_with_mistakes(check):
    files = {
        "empty.py": "",
        "exit.py": spoilt("mark = 'X'", "exit()") + "exit()",
        "syntax.py": spoilt("def winner(board):", "def winner(board)"),
    }
    status, out, err = check(files)
    assert (status, err) == (1, "")
    assert out.endswith(
        "file       mark  passed  problems\n"
        "empty.py      0  0 of 8  empty\n"
        "exit.py      14  5 of 8  exit, outside\n"
        "syntax.py    28  7 of 8  syntax\n"
        "\n"
        "Commonest problems: empty (1), exit (1), outside (1), syntax (1).\n"
        "0 of 3 files passed.\n"
    )
    assert "pass " not in out


def test_json(check, tmp_path):
    code = spoilt("def winner(board):", "def winner(board):\n    input('Who?')")
    status, out, _ = check({"hw5.py": code}, "--json")
    result = json.loads(out)
    (report,) = result.pop("files")
    checks = {each.pop("name"): each for each in report.pop("checks")}
    assert (status, result) == (1, {"passed": False})
    assert report == {
        "file": "hw5.py", "passed": False, "student": tmp_path.name, "mark": 24,
        "out_of": 40, "deductions": {"constraint": 6}, "by_hand": None,
    }  # fmt: skip
    assert list(checks) == CHECKS
    assert checks["open_slots"] == {
        "status": "passed", "note": "right on all 5,478 boards", "problems": [],
        "points": 5, "out_of": 5,
    }  # fmt: skip
    assert checks["winner"] == {
        "status": "failed",
        "note": None,
        "points": 0,
        "out_of": 10,
        "problems": [
            {
                "message": "It called input().",
                "call": f"winner({['-'] * 9})",
                "expected": "'-'",
                "got": "a wait for someone to type",
                "printed": "'Who?'",
                "line": code.split("\n").index("    input('Who?')") + 1,
                "code": "input('Who?')",
                "hint": None,
                "kind": "asks",
                "more_lines": None,
                "game": None,
            }
        ],
    }


def test_a_rule_is_one_problem_with_all_its_lines(check):
    files = {"hw5.py": "x = 1\n" * 25}
    assert "also at   2, 3, 4, " in check(files)[1]
    (problem,) = json.loads(check(files, "--json")[1])["files"][0]["checks"][-2][
        "problems"
    ]
    assert (problem["line"], problem["more_lines"]) == (1, list(range(2, 26)))


def test_a_game_is_drawn(check):
    _, out, _ = check({"hw5.py": spoilt("mark = 'X'", "mark = 'O'; board[4] = 'O'")})
    assert "game      ---\n                  -O-\n                  ---\n" in out


def test_all_that_comes_from_a_file_stays_plain_text(check):
    nasty = "\x1b[2J[red]:smile:"
    name = f"{CLEAR_SCREEN}[red]" if ON_WINDOWS else nasty  # It allows no colon.
    code = (
        f"def wizards(*_): print('{nasty}'); raise Exception('{nasty}')\n"
        f"def winner(_): return type('T', (), {{'__repr__': lambda _: '{nasty}'}})()\n"
    )
    _, out, _ = check({name: code, "other": "("})
    assert out.replace("\n", "").isprintable()
    escaped = ascii(name)[1:-1]
    shown = [
        line.split()[0]
        for line in out.splitlines()
        if "[2J[red]:smile:" in line or escaped in line
    ]
    assert {escaped, "got", "printed", "line"} == set(shown)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "required: PATH"),
        ("hw5.py absent.py", f"cannot read absent.py: {NO_SUCH_FILE}"),
        ("hw5.py 'class/*.py'", "cannot read class/*.py: No such file"),
        ("hw5.py ''", "a PATH is empty"),
        (shlex.quote(os.devnull), "it is not an ordinary file"),
        ("bad.zip", "cannot read bad.zip: File is not a zip"),
        ("hw5.py --allow while", "'while' is not one of in, for,"),
        ("hw5.py --rubric hw5.py", "hw5.py is not JSON"),
        ("hw5.py --rubric absent", "cannot read absent"),
        ("hw5.py --csv class", "cannot write class"),
        ("hw5.py --csv absent/marks.csv", f"cannot write absent{os.sep}marks.csv"),
        ("--csv hw5.py class", "hw5.py would be written over"),
        ("hw5.py --feedback hw5.py", "cannot write hw5.py"),
        ("hw5.py class --gradescope results.json", "one submission, not 2"),
        ("hw5.py --size 3", "unrecognized"),
    ],
)
def test_a_bad_argument_runs_nothing(check, monkeypatch, arguments, words):
    monkeypatch.setattr("naughts._checker.checking.check_all", pytest.fail)
    Path("hw5.py").write_text(PLAIN)
    Path("bad.zip").touch()
    os.mkdir("class")
    status, out, err = check({}, arguments)
    assert (status, out) == (2, "")
    assert words in err


def test_ctrl_c_does_not_wait_for_a_file_that_hangs(tmp_path):
    file = tmp_path / "hw5.py"
    file.write_text(
        "import signal, threading; signal.signal(signal.SIGINT, signal.SIG_IGN)\n"
        "open('began', 'w'); threading.Event().wait()"
    )
    script = (
        "import sys, tempfile, naughts.cli\n"
        "from naughts._checker.running import process\n"
        f"tempfile.tempdir = {str(tmp_path)!a}\n"
        f"process._PATIENCE, sys.argv[1:] = 10**6, ['check', {str(file)!a}]\n"
        "sys.exit(naughts.cli.main())"
    )
    with running(script) as process:
        wait_until(lambda: any(tmp_path.glob("*/*/began")))
        press_ctrl_c(process.pid)
        assert process.wait(PATIENCE) == 130


def test_the_help_says_what_holds_only_on_linux(run):
    text = " ".join(run("check --help")[1].split())
    assert "On Linux the kernel enforces that, and limits memory too" in text
