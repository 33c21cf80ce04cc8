"""`naughts compare`, and players given as module:function."""

import json
import sys

import pytest

from helpers import first_cell
from naughts import Position, compare, simulate

BOT = """
from naughts import batched
print("loading")

def play(position):
    return position.open_slots()[0]

class Net:
    @staticmethod
    @batched
    def Policy(boards):
        return (boards.reshape(len(boards), -1) == 0).argmax(axis=1)

def nowhere(position): pass
def fails(position): raise ValueError("no idea")
def lacks_weights(position): open("weights.npy")
def quits(position, calls=[]):
    calls.append(1)
    if len(calls) > 50:
        raise KeyboardInterrupt
    return play(position)
number = 4
"""


@pytest.fixture(autouse=True)
def bots(tmp_path, monkeypatch):
    (tmp_path / "bots").mkdir()
    for name, text in [
        ("my_bot.py", BOT),
        ("bots/Other.py", BOT),
        ("broken.py", "def play(:"),
        ("needy.py", "import not_installed"),
    ]:
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    for name in "my_bot", "bots", "bots.Other":
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("players", "verdict"),
    [
        ("'Level 3' random", "The stronger is level 3."),
        ("random MEDIUM", "The stronger is medium."),
        ("my_bot:play my_bot:play", "Neither is clearly stronger."),
    ],
)
def test_the_result_in_words(run, players, verdict):
    status, out, _ = run(f"compare {players} --pairs 20 --seed 1")
    assert (status, out[:12]) == (0, "40 games of ")
    assert verdict in out


def test_json(run):
    _, out, _ = run("compare medium easy --size 4x5 --k 4 --pairs 1e2 --seed 7 --json")
    found = compare("medium", "easy", Position.empty(4, 5, k=4), pairs=100, seed=7)
    assert json.loads(out) == {
        "position": "-----/-----/-----/-----", "rows": 4, "cols": 5, "k": 4,
        "a": "medium", "b": "easy", "seed": 7, "partial": False,
        "wins": found.wins, "draws": found.draws, "losses": found.losses,
        "score": vars(found.score), "elo": vars(found.elo),
    }  # fmt: skip


def test_json_has_no_infinity(run):
    _, out, _ = run("compare easy easy --pairs 0 --json")
    assert json.loads(out)["elo"] == {"value": 0, "low": None, "high": None}


@pytest.mark.parametrize(
    "name",
    ["my_bot:play", "' my_bot:play '", "my_bot.py:play", "./my_bot.py:play",
     "bots.Other:play", "bots/Other.py:play", r"'.\bots\Other.py:play'"],
)  # fmt: skip
def test_a_function_from_the_current_folder(run, name):
    status, out, err = run(f"simulate 50 --o {name} --seed 1 --json")
    assert (status, err) == (0, "loading\n")
    assert json.loads(out)["o_wins"] == simulate(50, o=first_cell, seed=1).o_wins


def test_a_batched_one(run):
    _, out, _ = run("compare my_bot:Net.Policy my_bot:play --json")
    assert json.loads(out)["score"]["value"] == 0.5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("compare easy", "required: B"),
        ("compare easy robot", "invalid choice: 'robot' (choose random, easy"),
        ("compare easy my_bot.py", "or module:function"),
        ("compare easy my_bot:", "or module:function"),
        ("compare easy ../my_bot.py:play", "or module:function"),
        ("compare easy easy --pairs 1.5", "not a whole number of pairs"),
        ("compare easy easy --position XXX/OO-/---", "a game that is over"),
        ("compare easy absent:play", "No module named 'absent'"),
        ("compare easy broken:play", "(broken.py, line 1)"),
        ("compare easy my_bot:pay", "module 'my_bot' has no attribute 'pay'"),
        ("compare easy my_bot:number", "my_bot:number is not a function"),
        ("simulate 1 --x my_bot:nowhere", "X's strategy returned None for"),
        ("--x my_bot:play", "invalid choice"),
    ],
)
def test_a_mistake_gives_one_line(run, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert cause in err
    assert err.removeprefix("loading\n").count("\n") == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("my_bot:fails", "ValueError: no idea"),
        ("my_bot:lacks_weights", "'weights.npy'"),
        ("needy:play", "No module named 'not_installed'"),
    ],
)
def test_a_players_own_error_has_its_traceback(run, name, cause):
    status, out, err = run(f"compare {name} easy")
    assert (status, out) == (2, "")
    assert f'{name.split(":")[0]}.py", line' in err
    assert cause in err


def test_ctrl_c_gives_the_result_so_far(run, pace):
    pace(10)
    status, out, _ = run("compare my_bot:quits easy")
    assert status == 130
    assert 0 < int(out.partition(" of 400 games")[0]) < 400


def test_a_saved_game_never_names_code(run, tmp_path):
    save = {
        "format": "naughts game", "version": 1, "start": "---/---/---", "k": 3,
        "moves": [4], "undone": [], "players": {"X": "human", "O": "my_bot:play"},
        "think": 1, "seed": None,
    }  # fmt: skip
    (tmp_path / "game.json").write_text(json.dumps(save))
    for line in "--resume game.json", "review game.json":
        status, _, err = run(line)
        assert (status, "O must be one of" in err) == (2, True)
    assert "my_bot" not in sys.modules
