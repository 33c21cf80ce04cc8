"""hw5.py also stands alone as a solution that keeps the assignment's rules."""

import ast
import inspect
import io
import os
import re
import subprocess
import sys
import tokenize

import pytest

from naughts import hw5

SOURCE = inspect.getsource(hw5)
TREE = ast.parse(SOURCE)
FUNCTIONS = {n.name: n for n in ast.walk(TREE) if isinstance(n, ast.FunctionDef)}


def names_in(node):
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}


def with_its_helpers(name):
    helpers = names_in(FUNCTIONS[name]) & FUNCTIONS.keys()
    return {name}.union(*map(with_its_helpers, helpers))


def test_the_five_come_first_and_leave_the_errors_to_helpers():
    five = ["wizards", "open_slots", "winner", "tic_tac_toe", "play_games"]
    assert list(FUNCTIONS)[:5] == five
    nodes = [node for name in five for node in ast.walk(FUNCTIONS[name])]
    assert not any(isinstance(node, ast.Raise) for node in nodes)


def test_only_functions_and_one_import():
    others = [node for node in TREE.body if not isinstance(node, ast.FunctionDef)]
    imports = [n for n in ast.walk(TREE) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert imports == others
    assert [ast.unparse(node) for node in others] == ["import random"]
    assert not names_in(TREE) & {"input", "__import__"}


@pytest.mark.parametrize("name", sorted(with_its_helpers("wizards")))
def test_wizards_takes_no_shortcut(name):
    function = FUNCTIONS[name]
    text = io.StringIO(ast.get_source_segment(SOURCE, function))
    words = {token.string for token in tokenize.generate_tokens(text.readline)}
    assert not words & {"in", "for", "set", "frozenset", "dict"}
    assert not words & {"index", "count", "__contains__"}
    assert not any(isinstance(n, ast.Set | ast.Dict) for n in ast.walk(function))


def test_play_games_calls_tic_tac_toe_n_times(monkeypatch, capsys):
    assert "tic_tac_toe" in names_in(FUNCTIONS["play_games"])
    results = iter("XXXOOD!")
    monkeypatch.setattr(hw5, "tic_tac_toe", lambda: next(results))
    hw5.play_games(6)
    assert capsys.readouterr().out == "X wins: 3\nO wins: 2\nDraws: 1\n"
    assert next(results) == "!"


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_comment_above_each_function(name):
    more = r"(?:#   .+\n)*"
    header = re.search(
        rf"^#={{42}}\n# Purpose: .+\n{more}"
        rf"# Input Parameter\(s\):(.*\n{more})"
        rf"# Return Value\(s\): .+\n{more}#={{42}}\ndef {name}\(",
        SOURCE,
        re.MULTILINE,
    )
    assert header
    described = re.findall(r"#   (\w+) - \w", header[1])
    assert described == [argument.arg for argument in FUNCTIONS[name].args.args]


def test_tic_tac_toe_is_built_on_the_other_two():
    assert {"open_slots", "winner"} <= names_in(FUNCTIONS["tic_tac_toe"])


def test_it_runs_on_its_own_on_python_3_8(tmp_path):
    (tmp_path / "hw5.py").write_text(SOURCE)
    script = (
        "import random; from hw5 import *; random.seed(1); play_games(10_000)\n"
        "print(winner('XXXOO----'), open_slots('XXO-X-XOO'))\n"
        "print(wizards(['Cy', 'Al'], ['Al', 'Cy'], ('Al', 'Bo', 'Cy')))"
    )
    # The gate provides that Python. Elsewhere, this one will have to do.
    command = [os.environ.get("HW5_PYTHON", sys.executable), "-S", "-c", script]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == (
        "X wins: 5833\nO wins: 2907\nDraws: 1260\nX [3, 5]\n['Cy', 'Al']\n"
    )
