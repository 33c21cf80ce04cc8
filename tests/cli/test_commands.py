import errno
import json
import os
import subprocess
import sys

import pytest

from helpers import PATIENCE, assert_near, needs, python
from naughts import Position, _backend, backend_info, simulate
from naughts._rebuild import HOW_TO_REBUILD


@pytest.mark.parametrize("games", ["1500", "1_500", "1,500", "1.5e3", "15E2"])
def test_simulate_as_json(run, games):
    status, out, err = run(f"simulate {games} --position ---/-X-/--- --seed -4 --json")
    assert (status, err) == (0, "")
    result, tally = json.loads(out), simulate(1500, Position.empty().play(4), seed=-4)
    assert result.pop("seconds") > 0 < result.pop("games_per_second")
    rates = {"x_wins": tally.x_rate, "o_wins": tally.o_rate, "draws": tally.draw_rate}
    assert result == {
        "position": "---/-X-/---", "rows": 3, "cols": 3, "k": 3, "games": 1500,
        "x_wins": tally.x_wins, "o_wins": tally.o_wins, "draws": tally.draws,
        "rates": {key: vars(rate) for key, rate in rates.items()},
        "lengths": {str(length): count for length, count in tally.lengths.items()},
        "x": "random", "o": "random", "seed": -4, "partial": False,
        "backend": backend_info().name, "simd": backend_info().simd,
    }  # fmt: skip


@pytest.mark.parametrize("name", ["easy", "medium", "hard", "computer"])
def test_simulate_takes_strategies(run, name):
    line = f"simulate 20 --position X--/-O-/--- --o ' {name.title()}' --seed 1"
    tally = simulate(20, Position.parse("X--/-O-/---"), o=name, seed=1)
    result = json.loads(run(f"{line} --json")[1])
    assert (result["x"], result["o"]) == ("random", name)
    assert (result["x_wins"], result["o_wins"]) == (tally.x_wins, tally.o_wins)
    assert run(line)[1].startswith(f"20 games of random (X) against {name} (O) on 3x3")


def test_no_person_plays_in_a_simulation(run):
    status, out, err = run("simulate 9 --x human")
    assert (status, out) == (2, "")
    assert "--x" in err
    assert "medium" in err


def test_simulate_as_text(run):
    _, out, _ = run("simulate 1000 --size 12x15 --k 5 --seed 7 --threads 1")
    tally = simulate(1000, Position.empty(12, 15, k=5), seed=7)
    assert f"X wins {tally.x_wins} {tally.x_rate}" in " ".join(out.split())
    chart = out.split("in marks\n")[1].split("\n\n")[0].splitlines()
    assert sum(int(row.split()[1]) for row in chart) == 1000
    assert len(chart) <= 20
    assert f"Seed 7, {backend_info().name} backend" in out
    assert "games a second" in out
    assert "partial" not in out


@pytest.mark.parametrize("position", ["XXX/OO-/---", "OXO/XXO/XOX"])
def test_a_finished_game_has_no_speed(run, position):
    line = f"simulate 1e18 --position {position}"
    assert json.loads(run(f"{line} --json")[1])["games_per_second"] == 0
    _, out, _ = run(line)
    assert "already over" in out
    assert "a second" not in out


def test_simulate_nothing(run):
    status, out, _ = run("simulate 0")
    assert (status, out[:14]) == (0, "0 random games")


def test_simulate_says_when_it_has_fallen_back(run, monkeypatch):
    monkeypatch.setattr(_backend, "FELL_BACK", True)
    _, out, err = run("simulate 10 --json")
    warning = f"naughts: using slow pure Python, because {backend_info().reason}"
    assert err == f"{warning}\n{HOW_TO_REBUILD}\n"
    assert json.loads(out)["games"] == 10


def test_version_says_how_to_rebuild_after_a_fallback(run, monkeypatch):
    monkeypatch.setattr(_backend, "FELL_BACK", True)
    status, out, err = run("--version")
    assert (status, out.count("\n"), err) == (0, 1, f"{HOW_TO_REBUILD}\n")


def test_odds(run):
    assert "X wins  58.4921%  737/1260" in run("odds")[1]
    result = json.loads(run("odds --size 3x4 --json")[1])
    assert (result["draws"], result["rates"]["draws"]) == ("1/33", 1 / 33)


def test_solve(run):
    _, out, _ = run("solve --position -XX/OO-/---")
    assert "[X]" in out
    assert out.endswith("X wins with perfect play\nMove: X at a1\n")
    assert run("solve --position XXX/OO-/---")[1].endswith("X has won\n")
    assert json.loads(run("solve --position -XX/OO-/--- --json")[1]) == {
        "position": "-XX/OO-/---", "rows": 3, "cols": 3, "k": 3,
        "winner": "X", "move": 0,
    }  # fmt: skip


def test_analyse(run):
    result = json.loads(run("analyse --position XX-/OO-/--- --json")[1])
    assert (result["to_move"], result["games"]) == ("X", None)
    assert result["moves"][:3] == [
        {"cell": 2, "chance": 1.0, "winner": "X", "moves_left": 1},
        {"cell": 5, "chance": 0.5, "winner": "D", "moves_left": None},
        {"cell": 6, "chance": 0.25, "winner": "O", "moves_left": 2},
    ]
    assert run("analyse --position XXX/OO-/---")[1].endswith("X has won\n")
    assert json.loads(run("analyse --position XXX/OO-/--- --json")[1])["moves"] == []


def test_analyse_estimates_chances_for_the_side_to_move(run, monkeypatch):
    monkeypatch.setattr("naughts.cli._chances._MOST_GAMES", 5000)
    monkeypatch.setattr("naughts.cli._chances._SECONDS", PATIENCE)
    line = "analyse --position X---/----/---- --timeout 0 --json"
    exact = json.loads(run(line)[1])["moves"]
    monkeypatch.setattr("naughts.cli._chances._MOST_EXACT", 0)
    result = json.loads(run(line)[1])
    assert result["games"] == 5000
    for move, known in zip(result["moves"], exact, strict=True):
        assert (move["winner"], move["moves_left"]) == (None, None)
        assert_near(move["chance"] * 5000, 5000, known["chance"])


def test_analyse_says_what_it_had_no_time_for(run, monkeypatch):
    monkeypatch.setattr("naughts.cli._chances._SECONDS", -1)
    monkeypatch.setenv("COLUMNS", "80")
    status, out, _ = run("analyse --size 20 --k 5 --timeout 0")
    grid, notes = out.split("\n\n")
    assert (status, grid.count("%"), grid.count("?")) == (0, 4, 396)
    assert "Columns 16 to 20 of 20" in grid
    assert max(map(len, grid.splitlines())) <= 80
    assert all(words in notes for words in ("16 games", "no time", "0 of 400"))


@pytest.mark.parametrize(
    "env",
    [
        {"PYTHONIOENCODING": "cp1252"},
        pytest.param({"LC_ALL": "C"}, marks=needs("LC_ALL")),
    ],
)
def test_analyse_in_plain_ascii(env):
    done = python("-m", "naughts", "analyse", "--position=-O-/-X-/---", **env)
    assert done.stdout.isascii()
    assert all(text in done.stdout for text in ("#", "W5", " D"))


def test_solve_out_of_time(run):
    status, out, err = run("solve --size 8 --k 5 --timeout 0.01")
    assert (status, out, err) == (1, "", "naughts solve: not solved in 0.01 seconds\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate", "GAMES"),
        ("simulate -5", "not a whole number of games"),
        ("simulate 1,5", "not a whole number of games"),
        ("simulate 1.000", "not a whole number of games"),
        ("simulate 1.55e1", "not a whole number of games"),
        ("simulate 1e99", "games must be from 0 to"),
        ("simulate 1e999999999", "not a whole number of games"),
        ("simulate 1 --threads 0", "at least 1"),
        ("solve --threads 0", "at least 1"),
        ("simulate 1 --seed one", "'one' is not a whole number"),
        ("simulate 1 --size 65", "from 3 to 64"),
        ("odds --k 4", "k on a 3x3 grid"),
        ("odds --size 6", "use simulate"),
        ("odds --size '4 k=4' --k 3", "--size says k=4"),
        ("odds --size 4 --position ---------", "--position is 3x3"),
        ("odds --position", "expected one argument"),
        ("odds --position --", "no value"),
        ("odds --position XX-------", "impossible counts"),
        ("solve --size 9", "use best_move"),
        ("solve --timeout nan", "not a number of seconds"),
        ("analyse --timeout -1", "not a number of seconds"),
        ("--x robot", "invalid choice"),
        ("--think -1", "not a number of seconds"),
        ("--k 2", "k must be"),
        ("simulat", "invalid choice: 'simulat'"),
        ("odds --think 1", "unrecognized"),
        ("--size 4 odds", "put odds first"),
        ("'\x1b[2J\n'", r"\x1b[2J\n"),
    ],
)
def test_bad_arguments_give_one_line(run, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert cause in err
    assert err.removesuffix("\n").isprintable()


@pytest.mark.parametrize("line", ["simulate 10", "odds --json", "solve", "--size 9"])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe(line, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "naughts", *line.split()],
        input=b"1\n",
        stdout=writer,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_help_lists_the_commands():
    out = python("-m", "naughts", "--help").stdout
    assert all(
        f"naughts {name}" in out for name in ("simulate", "odds", "solve", "analyse")
    )


@pytest.mark.parametrize("columns", ["0", "", "1", "30", "\u00b2"])
@pytest.mark.parametrize("line", ["odds --size 4", "simulate 1000 --seed 1"])
def test_piped_output_does_not_depend_on_the_width(run, monkeypatch, line, columns):
    monkeypatch.setenv("COLUMNS", "80")
    usual = run(line)[1].split("Seed")[0]
    monkeypatch.setenv("COLUMNS", columns)
    monkeypatch.setenv("LINES", columns)
    assert run(line)[1].split("Seed")[0] == usual
    assert "X wins" in usual


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")
@pytest.mark.parametrize("line", ["simulate 10", "solve --json", "--size 9"])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk(line, unbuffered):
    def finish(stderr):
        command = sys.executable, "-m", "naughts", *line.split()
        env = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        return subprocess.run(
            command, input="1\n", stdout=full, stderr=stderr, env=env, text=True
        )

    with open("/dev/full", "w") as full:
        done = finish(subprocess.PIPE)
        assert (done.returncode, finish(full).returncode) == (3, 3)
    message = f"python -m naughts: error: {os.strerror(errno.ENOSPC)}\n"
    assert done.stderr == message


@pytest.mark.parametrize(
    ("line", "kernel"),
    [
        ("odds", "exact.count_line_free"),
        ("solve", "solver.solve"),
        ("analyse --size 9", "engine.short_games"),
        ("simulate 10", "simulation.play_blocks"),
    ],
)
def test_running_out_of_memory(run, monkeypatch, line, kernel):
    def exhaust(*_):
        raise MemoryError

    monkeypatch.setattr(f"naughts._backend.kernels.{kernel}", exhaust)
    status, _, err = run(line)
    assert (status, err) == (3, "naughts: error: out of memory\n")
