import json
import os
import shlex
from pathlib import Path

import pytest

from answers import ODD, PLAIN, RECURSIVE, commented, spoilt
from naughts import hw5
from naughts._checker import CHECKS_PER_FILE

CHECKS = [
    "loading", "wizards", "open_slots", "winner", "tic_tac_toe", "play_games",
    "rules", "comments",
]  # fmt: skip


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
    assert out.endswith(f"{CHECKS_PER_FILE} of 8 checks passed.\n")


def test_right_answers_in_any_style_pass(check):
    windows = "\ufeff" + commented(PLAIN).replace("\n", "\r\n")
    files = {"a.py": windows, "random.py": commented(RECURSIVE), "c": commented(ODD)}
    assert check(files) == (
        0,
        "file       passed  failed\n"
        "a.py       8 of 8\n"
        "random.py  8 of 8\n"
        "c          8 of 8\n"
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
        "file       passed  failed\n"
        "empty.py   3 of 8  wizards, open_slots, winner, tic_tac_toe, play_games\n"
        "exit.py    5 of 8  loading, tic_tac_toe, rules\n"
        "syntax.py  3 of 8  loading\n"
        "\n"
        "0 of 3 files passed.\n"
    )
    assert "skip  winner " in out
    assert "pass " not in out


def test_json(check):
    code = spoilt("def winner(board):", "def winner(board):\n    input('Who?')")
    status, out, _ = check({"hw5.py": code}, "--json")
    result = json.loads(out)
    (report,) = result.pop("files")
    checks = {each.pop("name"): each for each in report.pop("checks")}
    assert (status, result) == (1, {"passed": False})
    assert report == {"file": "hw5.py", "passed": False}
    assert list(checks) == CHECKS
    assert checks["open_slots"] == {
        "status": "passed", "note": "right on all 5,478 boards", "problems": []
    }  # fmt: skip
    assert checks["winner"] == {
        "status": "failed",
        "note": None,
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
            }
        ],
    }


def test_a_long_list_is_cut_short_only_for_people(check):
    files = {"hw5.py": "x = 1\n" * 25}
    assert "And 15 more, which --json lists." in check(files)[1]
    rules = json.loads(check(files, "--json")[1])["files"][0]["checks"][-2]
    assert [problem["line"] for problem in rules["problems"]] == list(range(1, 26))


def test_all_that_comes_from_a_file_stays_plain_text(check):
    nasty = "\x1b[2J[red]:smile:"
    code = (
        f"def wizards(*_): print('{nasty}'); raise Exception('{nasty}')\n"
        f"def winner(_): return type('T', (), {{'__repr__': lambda _: '{nasty}'}})()\n"
    )
    _, out, _ = check({nasty: code, "other": "("})
    assert "\x1b" not in out
    shown = [line.split()[0] for line in out.splitlines() if r"[2J[red]:smile:" in line]
    assert {r"\x1b[2J[red]:smile:", "got", "printed", "line"} == set(shown)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "required: FILE"),
        ("hw5.py absent.py", "cannot read absent.py: No such file"),
        ("hw5.py class", "class is a folder; try class/*.py"),
        ("pipe", "pipe is not an ordinary file"),
        ("hw5.py --size 3", "unrecognized"),
    ],
)
def test_a_bad_argument_runs_nothing(check, tmp_path, arguments, words):
    Path("hw5.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    os.mkdir("class")
    os.mkfifo("pipe")
    status, out, err = check({}, arguments)
    assert (status, out) == (2, "")
    assert words in err
    assert not Path("ran").exists()


def test_the_help_says_that_it_is_no_sandbox(run):
    assert "is no sandbox" in " ".join(run("check --help")[1].split())
