"""The examples in the README and docs/ are real."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from answers import spoilt
from helpers import python
from naughts._rebuild import HOW_TO_REBUILD

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    "page", ["README.md", "docs/library.md", "docs/recipes.md", "docs/students.md"]
)
def test_python_examples(page):
    results = doctest.testfile(
        str(ROOT / page), module_relative=False, encoding="utf-8"
    )
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("page", ["docs/game.md", "docs/commands.md"])
def test_terminal_examples(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    examples = re.findall(r"^\$ naughts(.*)\n((?:(?!\$|```).*\n)*)", text, re.MULTILINE)
    assert examples
    for arguments, shown in examples:
        answered = re.compile(r"((?:choice|move): )(.*)")
        typed = "".join(f"{answer}\n" for _, answer in answered.findall(shown))
        command = "-m", "naughts", *shlex.split(arguments)
        done = python(*command, stdin=typed, LC_ALL="C.UTF-8", COLUMNS="80")
        assert done.stdout == answered.sub(r"\1", shown)


def test_the_documented_check_is_of_a_missing_diagonal(tmp_path):
    (tmp_path / "hw5.py").write_text(spoilt(", (2, 4, 6)", ""))
    done = python("-m", "naughts", "check", "hw5.py", cwd=tmp_path)
    page = (ROOT / "docs/students.md").read_text(encoding="utf-8")
    assert f"$ naughts check hw5.py\n{done.stdout}```" in page


def test_the_documented_save_is_the_stored_one():
    stored = (ROOT / "tests/stored/save-version-1.json").read_text(encoding="utf-8")
    assert stored in (ROOT / "docs/saves.md").read_text(encoding="utf-8")


def test_the_rebuild_commands_are_those_of_the_message():
    page = (ROOT / "docs/backends.md").read_text(encoding="utf-8")
    command = re.compile(r"(?:uv )?pip install .* SOURCE")
    assert command.findall(page) == command.findall(HOW_TO_REBUILD) != []
