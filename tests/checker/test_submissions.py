"""Finding each student's answer in a folder."""

import io
import os
import re
import zipfile
from pathlib import Path

import pytest

from answers import PLAIN
from helpers import needs
from naughts._checker.answers import files
from naughts._checker.answers.submissions import find


@pytest.fixture
def rows(tmp_path, monkeypatch):
    """Call it with the files to make, where ! marks no answer, and the paths."""

    def rows(files, paths="class", is_one=False):
        for file in files.split():
            path = Path(file.lstrip("!"))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("print()" if file[0] == "!" else PLAIN)
        return [
            (
                s.student,
                Path(s.file).as_posix(),
                *(p.kind for p in s.problems + s.source.faults),
            )
            for s in find(paths.split(), is_one, None)
        ]

    monkeypatch.chdir(tmp_path)
    return rows


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ("hw5/hw5.py", ["hw5/hw5.py"]),
        ("hw5/hw5.py hw5/a.py backup/hw5.py hw5.py", ["hw5/hw5.py"]),
        ("hw5/HW5.py", ["hw5/HW5.py", "file-name"]),
        ("HW5/hw5.py", ["HW5/hw5.py", "file-name"]),
        ("hw5_12_30_final.py", ["hw5_12_30_final.py", "file-name"]),
        ("hw5/hw5.py.txt", ["hw5/hw5.py.txt", "file-name"]),
        ("hw5.py", ["hw5.py", "file-name"]),
        ("hw4/hw5.py !hw4/hw4.py", ["hw4/hw5.py", "file-name"]),
        ("hw5/main.py !hw5/hw5.txt", ["hw5/main.py", "file-name"]),
        ("!hw5/Homework-05.py", ["hw5/Homework-05.py", "file-name"]),
        ("!hw4/hw4.py !hw5/test_hw5.py !hw5/hw5.pdf .old/hw5.py", ["", "no-file"]),
        ("!.git/HEAD", ["", "no-file"]),
    ],
)
def test_every_subfolder_is_a_row(rows, files, found):
    own = " ".join(
        f"{'!' * (f[0] == '!')}class/b/{f.lstrip('!')}" for f in files.split()
    )
    assert rows(
        f"class/a/hw5/hw5.py !class/mark.py !class/.git/HEAD class/c/hw5/hw5.py {own}"
    ) == [
        ("a", "class/a/hw5/hw5.py"),
        ("b", f"class/b/{found[0]}".rstrip("/"), *found[1:]),
        ("c", "class/c/hw5/hw5.py"),
    ]


def test_a_class_that_has_no_hw5_folders(rows):
    assert rows("class/a/hw5.py class/b/hw5.py") == [
        ("a", "class/a/hw5.py"),
        ("b", "class/b/hw5.py"),
    ]


def test_a_class_that_is_only_files(rows):
    found = rows(
        "class/al.py class/bo.py !class/cy.py !class/di.pdf class/ed.txt "
        "!class/notes.txt !class/marks.csv"
    )
    assert found == [
        *((name, f"class/{name}.py") for name in ("al", "bo", "cy")),
        ("di", "class/di.pdf", "unreadable"),
        ("ed", "class/ed.txt"),
    ]


CANVAS = (
    "al_1_11_hw5-2.py !al_1_12_notes.pdf !bo_LATE_2_21_hw5.pdf !cy_3_31_essay.doc "
    "!di_4_text.html ed_5_51_hw5.py ed_6_61_mine.py !hwang_7_71_hw5.pdf"
)
CANVAS_ROWS = [
    ("al_1", "al_1_11_hw5-2.py"),
    ("bo_2", "bo_LATE_2_21_hw5.pdf", "unreadable"),
    ("cy_3", "cy_3_31_essay.doc", "unreadable"),
    ("di_4", "di_4_text.html", "unreadable"),
    ("ed_5", "ed_5_51_hw5.py"),
    ("ed_6", "ed_6_61_mine.py"),
    ("hwang_7", "hwang_7_71_hw5.pdf", "unreadable"),
]


def inside(folder, files):
    return re.sub(r"(?<![^ ])!?", rf"\g<0>{folder}/", files)


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    """Give it the content of each file by name, or names as `rows` takes them."""
    if isinstance(files, str):
        files = {f.lstrip("!"): "" if f[0] == "!" else PLAIN for f in files.split()}
    with zipfile.ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("folder", "path"),
    [("class", "class"), ("all.zip", "all.zip"), ("all.zip", "."), ("a/b", "a")],
)
def test_a_canvas_download(rows, folder, path):
    if folder.endswith(".zip"):
        Path(folder).write_bytes(zipped(CANVAS))
    found = rows("" if os.path.exists(folder) else inside(folder, CANVAS), path)
    assert found == [(who, f"{folder}/{file}", *k) for who, file, *k in CANVAS_ROWS]


@pytest.mark.parametrize("first", ["al_1_11_hw5.py", "!al_1_11_hw5.pdf"])
def test_however_few_of_it_are_answers(rows, first):
    found = rows(inside("class", f"{first} !bo_2_21_hw5.pdf"))
    assert [row[0] for row in found] == ["al_1", "bo_2"]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ("c/al/hw5/hw5.py c/bo/hw5/hw5.py !c/cy/notes", "al bo cy"),
        ("hw5/al/hw5.py hw5/bo/hw5.py", "al bo"),
        ("2026/c/al.py 2026/c/bo.py", "al bo"),
        ("c/hw5.py c/al/hw5.py c/bo/hw5.py", "al bo c"),
        ("c/al/hw5.py c/bo/hw5.py !slides/1.pdf", "al bo slides"),
        ("x/al/hw5.py x/bo/hw5.py y/al/hw5.py y/cy/hw5.py", "x/al x/bo y/al y/cy"),
        ("al/hw5.py late/bo/hw5.py late/cy/hw5.py", "al late/bo late/cy"),
        ("al/hw5.py x/b.py x/c.py x/d.py x/e.py", "al x/b x/c x/d x/e"),
        ("al/hw5.py bo/hw5/hw5.py bo/old/hw5.py bo/older/hw5.py", "al bo"),
        ("al/hw5.py bo/hw5/draft.py bo/hw5/final.py", "al bo"),
        ("hw5/hw5.py hw5/draft.py hw5/final.py", "course"),
    ],
)
def test_a_folder_above_a_class_loses_nobody(rows, files, students):
    found = rows(inside("course", files), "course")
    assert [row[0] for row in found] == students.split()


def test_a_guess_among_files_is_flagged(rows):
    rows("class/al/hw5.py class/al/old.py class/bo/draft.py class/bo/final.py")
    al, bo = find(["class"], False, None)
    assert not al.doubt
    assert "final.py" in bo.doubt
    Path("all.zip").write_bytes(zipped("al/hw5.py bo/hw5.py"))
    assert "bo" in find(["all.zip"], True, None)[0].doubt


def test_students_zips(rows):
    rows("class/al/hw5/hw5.py !class/bo/notes")
    Path("class/bo/hw5.zip").write_bytes(zipped("hw5.py __MACOSX/hw5/hw5.py"))
    Path("class/cy.zip").write_bytes(zipped(r"repo\hw5\hw5.py"))
    Path("class/di.zip").write_bytes(zipped("main.py"))
    Path("class/ed.zip").write_bytes(zipped("!essay.pdf"))
    Path("class/fay.zip").write_bytes(zipped("hw5.py")[:-30])
    Path("class/gus.zip").write_bytes(zipped("hw5.py", zipfile.ZIP_BZIP2))
    assert rows("")[1:] == [
        ("bo", "class/bo/hw5.zip/hw5.py"),
        ("cy", "class/cy.zip/repo/hw5/hw5.py"),
        ("di", "class/di.zip/main.py", "file-name"),
        ("ed", "class/ed.zip", "no-file"),
        ("fay", "class/fay.zip", "unreadable"),
        ("gus", "class/gus.zip", "unreadable"),
    ]


def test_a_zip_writes_nowhere_else(rows, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    Path("al.zip").write_bytes(zipped({"../../hw5.py": PLAIN, f"{tmp_path}/x": ""}))
    assert rows("", "al.zip") == [("al", "al.zip/hw5.py")]
    assert {path.name for path in tmp_path.rglob("*")} == {"al.zip", "temporary"}


def test_the_size_of_a_zip_is_limited_with_those_inside_it(rows, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_ZIP", 10**6)
    large = zipped({"hw5.py": PLAIN, "data": bytes(600_000)})
    names = "al_1_1_hw5.zip", "bo_2_2_hw5.zip", "cy_3_3_hw5.zip"
    Path("all.zip").write_bytes(
        zipped(dict(zip(names, [large, large, zipped("hw5.py")], strict=True)))
    )
    assert [row[2:] for row in rows("", "all.zip")] == [(), ("unreadable",), ()]
    for content in {"data": bytes(10**6)}, dict.fromkeys(map(str, range(250)), ""):
        Path("all.zip").write_bytes(zipped(content))
        with pytest.raises(OSError, match="holds over 1 MB"):
            rows("", "all.zip")


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ("class/a/hw5/hw5.py !class/b/notes", "ab"),
        ("!class/a/notes !class/b/notes", "ab"),
        ("class/hw5.py class/a/hw5.py !class/b/notes", ["a", "b", "class"]),
        ("class/hw5.py class/a/hw5.py class/b/hw5.py", ["a", "b", "class"]),
        ("class/hw5/hw5.py !class/hw4/hw4.py", ["class"]),
        ("class/hw5.py class/copy.py", ["class"]),
        ("!class/.git/HEAD !class/hw3/hw3.py class/hw4/hw5.py", ["class"]),
    ],
)
def test_a_folder_is_a_class_or_a_student(rows, files, students):
    assert [row[0] for row in rows(files)] == list(students)


def test_students_folders_one_by_one(rows):
    assert rows("a/hw5/hw5.py !b/hw4/hw4.py c/hw5/hw5.py", "a b c/hw5") == [
        ("a", "a/hw5/hw5.py"),
        ("b", "b", "no-file"),
        ("c", "c/hw5/hw5.py"),
    ]


def test_one_submission_is_never_a_class(rows):
    assert rows("class/a/hw5.py class/b/hw5.py", is_one=True) == [
        ("class", "class/a/hw5.py", "file-name")
    ]


def test_files_by_name_are_told_apart(rows):
    files = "a/hw5/hw5.py b/HW5.py c.py d/mine.py e/mine.py"
    assert [row[0] for row in rows(files, files)] == [
        "a",
        "b",
        "c",
        "d/mine.py",
        "e/mine.py",
    ]


@needs("named pipes among its files")
def test_what_cannot_be_read_is_a_row(rows):
    for student in "abc":
        os.makedirs(f"class/{student}/hw5")
    os.mkfifo("class/a/hw5/hw5.py")
    os.symlink("absent", "class/b/hw5/hw5.py")
    os.symlink("..", "class/c/hw5/loop")
    assert [row[2] for row in rows("")] == ["unreadable", "unreadable", "no-file"]


@needs("links, for most users")
def test_a_link_to_a_classmates_answer_is_not_followed(rows):
    rows("class/al/hw5/hw5.py !class/bo/hw5/notes !class/cy/notes")
    os.symlink("../../al/hw5/hw5.py", "class/bo/hw5/hw5.py")
    os.symlink("../al/hw5", "class/cy/hw5")
    os.symlink("al", "class/di")
    kinds = [(), ("unreadable",), ("no-file",), ("unreadable",)]
    assert [row[2:] for row in rows("")] == kinds
    assert rows("", "class/di") == [("di", "class/di/hw5/hw5.py")]
