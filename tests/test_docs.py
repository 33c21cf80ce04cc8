"""The examples in the README and docs/ are real."""

import doctest
import inspect
import re
import shlex
from pathlib import Path

import pytest

import naughts
from answers import spoilt
from helpers import python
from naughts import Position, game
from naughts._rebuild import HOW_TO_REBUILD

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [
        ROOT / "README.md",
        ROOT / "CHANGELOG.md",
        *sorted(ROOT.glob("docs/**/*.md")),
    ]
}


@pytest.mark.parametrize(
    "page", [name for name, text in PAGES.items() if "```pycon" in text]
)
def test_python_examples(page):
    results = doctest.testfile(
        str(ROOT / page), module_relative=False, encoding="utf-8"
    )
    assert results.attempted > 0
    assert results.failed == 0


def public_functions():
    for module in (naughts, game):
        for name in module.__all__:
            value = getattr(module, name)
            if not inspect.isclass(value):
                yield pytest.param(value, id=name)
            elif not issubclass(value, Exception):
                for key, method in inspect.getmembers(value, inspect.isroutine):
                    if not key.startswith("_"):
                        yield pytest.param(method, id=f"{name}.{key}")


@pytest.mark.parametrize("function", [Position, *public_functions()])
def test_every_public_function_has_an_example_that_runs(function):
    names = vars(naughts) | vars(game)
    example = doctest.DocTestParser().get_doctest(function.__doc__, names, "", "", 0)
    results = doctest.DocTestRunner().run(example)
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


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            slugs = [re.sub(r"[^\w-]", "", h.replace(" ", "-")) for h in headings]
            assert anchor in map(str.lower, slugs)


def test_the_documented_save_is_the_stored_one():
    stored = (ROOT / "tests/stored/save-version-1.json").read_text(encoding="utf-8")
    assert stored in (ROOT / "docs/saves.md").read_text(encoding="utf-8")


def test_the_rebuild_commands_are_those_of_the_message():
    page = (ROOT / "docs/backends.md").read_text(encoding="utf-8")
    command = re.compile(r"(?:uv )?pip install .* SOURCE")
    assert command.findall(page) == command.findall(HOW_TO_REBUILD) != []
