"""`best` and `review`, and the --moves and saved games that commands take."""

import json
import re
import shlex
from dataclasses import asdict

import pytest

from helpers import python
from naughts import Position, evaluate, review
from naughts._match import Match
from naughts._match.saver import Saver
from naughts._terminal import reviewing
from naughts.opponent import Advice, Turn

LOST = "b2 b1 a1 c3 a3 c1 a2"


def play(*options, typed=""):
    return python("-m", "naughts", *options, stdin=typed.replace(",", "\n")).stdout


def test_best_prints_what_evaluate_gives(run):
    _, out, _ = run(
        "best --size gomoku --moves h8 G9, --count 2 --nodes 2e1 --seed 3 --json"
    )
    position = Position.empty(15, k=5).play(112).play(126)
    found = evaluate(position, count=2, nodes=20, seed=3)
    answer = json.loads(out)
    assert (answer["position"], answer["to_move"]) == (str(position), "X")
    assert answer["candidates"] == [asdict(c) | {"line": [*c.line]} for c in found]


@pytest.mark.parametrize(
    ("moves", "listed"),
    [("h8 i9 h7 g9 h9", {"h6", "h10"}), ("h8 a1 h7 a3 h9 a5 h6", {"h5"})],
)
def test_no_list_is_padded_with_moves_that_lose_at_once(run, moves, listed):
    grid = f"--size gomoku --moves '{moves}'"
    shown = run(f"best {grid} --nodes 50 --seed 1")[1]
    assert set(re.findall(r"(?m)^(\w+) +\d+%", shown)) == listed
    found = json.loads(run(f"best {grid} --nodes 50 --json")[1])["candidates"]
    assert len(found) == len(listed)
    shown = play(*shlex.split(grid), "--think", "0", typed="1,analyse")
    assert set() < set(re.findall(r"(?m)^(\w+) +\d+%", shown)) <= {"h10", *listed}


@pytest.mark.parametrize(
    ("grid", "is_advised"),
    [("--size 15", True), ("--size 15 --k 3", False), ("--size '15 k=3'", False)],
)
def test_moves_after_a_win_may_lack_k(run, grid, is_advised):
    error = run(f"best {grid} --moves 'h8 a1 h7 a2 h6 b1'")[2]
    assert "already over" in error
    assert ("--k may be missing" in error) == is_advised


def test_best_of_a_finished_game(run):
    assert run(f"best --moves '{LOST}'")[1].endswith("X has won\n")
    assert json.loads(run(f"best --moves '{LOST}' --json")[1])["candidates"] == []


def test_review_prints_what_review_gives(run):
    answer = json.loads(run(f"review --moves '{LOST}' --json")[1])
    assert (answer["start"], answer["result"]) == ("---/---/---", "X")
    assert answer["remarks"] == list(map(asdict, review([4, 1, 0, 8, 6, 2, 3])))


@pytest.mark.parametrize("command", ["odds", "solve", "analyse", "best --seed 1"])
def test_a_position_its_moves_and_its_save_are_one(run, tmp_path, command):
    save = tmp_path / "game.json"
    play("--save", save, "--moves", "b2 a1 c3 a3", typed="1,undo")
    ways = "--position O--/-X-/--X", "--position ---/-X-/--- --moves a1c3", f"'{save}'"
    first, *others = (run(f"{command} {way} --json") for way in ways)
    assert json.loads(first[1])["position"] == "O--/-X-/--X"
    assert others == [first] * 2


def test_simulate_takes_moves_and_a_level(run):
    answer = json.loads(run("simulate --moves b2 a1 9 --o 'Level 6' --json")[1])
    assert (answer["position"], answer["games"], answer["o"]) == ("O--/-X-/---", 9, "6")


def test_a_level_is_saved(tmp_path):
    play("--save", save := tmp_path / "a", "--o", "10", typed="1,,a1")
    assert "Player O (level 10) plays" in play("--resume", save, typed="c3")


def test_review_takes_the_latest_game_finished_or_not(run):
    def reviewed():
        return [
            remark["move"] for remark in json.loads(run("review --json")[1])["remarks"]
        ]

    Saver(autosaves=True).follow(match := Match(Position.empty()))
    for cell in (0, 3, 1, 4, 2):
        match.play(cell, match.position.to_move)
        assert reviewed() == match.moves
    match.go_to(1)  # As when the full screen steps back through it.
    assert reviewed() == [0, 3, 1, 4, 2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("review", "there is no game to review"),
        ("review --position X--/---/---", "there are no moves to review"),
        ("review missing.json", "missing.json cannot be read"),
        ("review --moves a1 --nodes 0", "nodes must be from 1"),
        ("best --count 0", "count must be from 1"),
        ("best a.json --moves a1", "--moves cannot go with a FILE"),
        ("--resume --moves a1", "--moves cannot go with --resume"),
        ("solve --moves 'a1 b2 a1'", "move 3, 'a1', cannot be played"),
        ("best --moves h8", "as with --size gomoku"),
    ],
)
def test_refusals(run, line, cause):
    status, out, error = run(line)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


@pytest.mark.parametrize("moves", [1, 30, 75, 4096])
def test_the_chart_fits_and_ends_with_the_last_move(monkeypatch, moves):
    monkeypatch.setenv("COLUMNS", "80")
    lost, won = (Turn(Position.empty(), Advice(0, c), Advice(0, c)) for c in (0, 1))
    top, *rest = reviewing.chart([lost] * (moves - 1) + [won]).splitlines()
    assert top[-1] in "█#"
    assert max(map(len, [top, *rest])) <= 80
