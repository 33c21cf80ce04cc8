"""Finding each student's answer in a folder."""

import os
from pathlib import Path

import pytest

from answers import PLAIN
from helpers import needs
from naughts._checker.submissions import find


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
    found = rows("class/al.py class/bo.py !class/cy.py !class/notes.txt")
    assert found == [(name, f"class/{name}.py") for name in ("al", "bo", "cy")]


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
