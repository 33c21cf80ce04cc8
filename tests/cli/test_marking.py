"""`naughts check`, as a teacher uses it."""

import csv
import json
import re
from pathlib import Path
from unicodedata import normalize

import pytest

from answers import PLAIN, commented, spoilt
from naughts._checker.reading import rules
from naughts._checker.running import calls

# It is quick to check, having no game to play.
WIZARDS = commented(PLAIN[: PLAIN.index("def open_slots")])
DOCS = Path(__file__).parents[2] / "docs/marking.md"


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    def write(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")

    monkeypatch.chdir(tmp_path)
    return write


def test_a_class(run, write):
    write(
        {
            "class/repo-zoë/hw5/hw5.py": spoilt("'X wins:'", "'X wins: '"),
            "class/=1+1/hw5/HW5.py": WIZARDS,
            "class/late, again/README": "",
            "class/feedback/old.txt": "",
        }
    )
    status, out, err = run("check class --csv marks.csv --feedback class/feedback")
    assert (status, err) == (1, "")
    assert (
        "student      mark  passed  problems\n"
        "=1+1            2  3 of 8  file-name, no-function\n"
        "late, again     0  0 of 8  no-file\n"
    ) in out
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,mark,")
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["student"], row["mark"], row["less_name"]) for row in rows] == [
        ("'=1+1", "2", "8"),
        ("late, again", "0", "0"),
        ("repo-zoë", "39", "0"),
    ]
    page = Path("class/feedback/=1+1.txt").read_text("utf-8")
    assert "expected  hw5/hw5.py\n" in page
    assert "Less 8 for a wrong name.\nMark: 2 of 40.\n" in page
    assert "two spaces" in Path("class/feedback/repo-zoë.txt").read_text("utf-8")


def test_no_cell_is_a_formula_with_either_separator(run, write):
    names = (
        "a;=1+1;",
        "b,+1",
        "c; -1",
        " @a",
        *(f"{c}1" for c in "\uff1d\uff0b\uff0d\uff20"),
    )
    write({f"class/{name}/{name}.py": "def wizards(" for name in names})
    run("check class --csv marks.csv")
    for separator in ",;":
        with open("marks.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.reader(file, delimiter=separator))
        assert len(rows) == len(names) + 1
        cells = (normalize("NFKC", cell).strip(' "') for row in rows for cell in row)
        assert not {cell[:1] for cell in cells} & set("=+-@")


def test_what_a_person_must_look_at(run, write):
    write(
        {
            "class/al_1_1_hw5.py": WIZARDS,
            "class/bo_2_2_hw5.ipynb": '{"cells": []}',
            "class/cy_3_3_hw5.pdf": "%PDF",
            "class/di_4_4_hw5.py": f"{WIZARDS}def winner(board): = =",
            "class/ed_5_5_hw5.py": f"{WIZARDS}open('../../marks.csv')",
            "class/fay_6_6_hw5.py": "",
        }
    )
    reasons = [
        None,
        "The file is not Python code, but a Jupyter notebook.",
        "The file cannot be read: it is not a Python file.",
        "Some code did not load, so not all could be checked.",
        "This line tried to read '../../marks.csv', which is outside its own folder.",
        None,
    ]
    reports = json.loads(run("check class --json")[1])["files"]
    assert [report["by_hand"] for report in reports] == reasons
    out = run("check class --csv marks.csv")[1]
    assert f"To look at by hand, bo_2: {reasons[1]}\n" in out
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[-1] or None for row in csv.reader(file)] == ["by_hand", *reasons]


def test_a_rule_that_most_of_a_class_breaks(run, write):
    write({"a.py": f"{WIZARDS}import os", "b.py": f"{WIZARDS}x = 1", "c.py": WIZARDS})
    assert "--allow" not in run("check a.py b.py")[1]
    write({"c.py": f"{WIZARDS}x = 1"})
    assert "--allow outside\n" in run("check a.py b.py c.py")[1]
    assert "--allow" not in run("check a.py b.py c.py --allow outside")[1]


def test_no_page_is_lost_or_put_outside_the_folder(run, write):
    write({"a/Al.py": "", "b/al.PY": "", "a/x.py": "", "b/x.py": ""})
    run("check a/Al.py b/al.PY a/../a/x.py b/x.py --feedback pages")
    pages = {page.name for page in Path("pages").iterdir()}
    assert pages == {"Al.txt", "al (2).txt", "a_.._a_x.py.txt", "b_x.py.txt"}


def test_gradescope(run, write):
    write(
        {
            "submission/hw5.py": WIZARDS + "x = 1",
            "rubric.json": '{"points": {"wizards": 50}}',
        }
    )
    assert run("check submission --gradescope out.json --rubric rubric.json")[0] == 1
    results = json.loads(Path("out.json").read_text())
    assert results["score"] == 50 - 80 * 0.4
    assert "Less 32 for a broken rule." in results["output"]
    first, second, *rest = results["tests"]
    assert (first["name"], first["score"], first["max_score"]) == ("wizards", 50, 50)
    assert (second["score"], len(rest)) == (0, 3)
    assert "no function called open_slots" in second["output"]


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ("--allow for", ["in"]),
        ("--allow IN", []),
        ("--allow 'for, in' --allow sets", []),
    ],
)
def test_allow(run, write, options, left):
    write(
        {"hw5.py": "def wizards(a, b, c): return [n for n in a if n in b and n in c]"}
    )
    checks = json.loads(run(f"check hw5.py --json {options}")[1])["files"][0]["checks"]
    assert [problem["kind"] for problem in checks[-2]["problems"]] == left


def test_a_star_that_the_shell_left_and_a_name_that_costs_nothing(run, write):
    write({"[1] a.py": WIZARDS, "[1] b.py": ""})
    first, second = json.loads(run("check '[1]*.py' --json")[1])["files"]
    assert (first["file"], first["mark"], second["file"]) == (
        "[1] a.py",
        10,
        "[1] b.py",
    )
    assert first["checks"][0]["note"].endswith("it must be handed in as hw5.py")


def test_one_strange_file_does_not_stop_the_class(run, write):
    line = "import sys; sys.stdout.answers.write('?\\n')"
    write({"a.py": f"{line}\n{WIZARDS}", "b.py": WIZARDS})
    status, out, err = run("check a.py b.py")
    assert (status, err) == (1, "")
    assert "a.py     0  0 of 8  unchecked\nb.py    10  " in out


def test_the_docs_list_every_code():
    listed = set(re.findall(r"`([a-z-]+)`", DOCS.read_text("utf-8")))
    code = "".join(
        file.read_text("utf-8")
        for file in Path(rules.__file__).parents[1].rglob("*.py")
        if file.parent.name != "child"
    )
    made = r'(?:[Pp]roblem\(|wrong\(|kind=|return |kind, hint = )\s*"([a-z-]+)"[,)]'
    assert len(kinds := set(re.findall(made, code))) > 20
    ends = (kind for kind, *_ in calls._ENDS.values())
    assert {*kinds, *ends, *rules.RULES} <= listed
