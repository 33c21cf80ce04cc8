"""The series runner and the tuner, which lie beside the package."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from helpers import python
from naughts._shared.parameters import Margins, weights
from naughts.tally import Pairs

ROOT = Path(__file__).parents[1]
SEQUENTIAL = runpy.run_path(str(ROOT / "benchmarks/series/sequential.py"))
ratio, BOUND = map(SEQUENTIAL.get, ("log_likelihood_ratio", "BOUND"))


def test_the_sequential_test():
    won, split, lost = (1, 1), (1, 0), (0, 0)
    assert ratio(Pairs([split, split, won, lost] * 1000), 0, 20) < -BOUND
    assert ratio(Pairs([split, split, won, won, lost] * 100), 0, 20) > BOUND
    assert abs(ratio(Pairs([won] * 3), 0, 20)) < BOUND


def series(*arguments):
    return python("-m", "benchmarks.series", "--seconds", "0", *arguments, cwd=ROOT)


def program(reply):
    """It starts, with a message first, and then does this when asked to move."""
    script = f"input(); print('MESSAGE hello\\nOK', flush=True); input(); {reply}"
    return shlex.join([sys.executable, "-c", script])


@pytest.mark.slow
def test_a_series_plays_each_opening_from_both_sides():
    done = series("naughts", "naughts", "--size", "3x4 k=3", "--pairs", "3")
    assert "score 50.0% (" in done.stdout
    assert "forfeits" not in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("print('99,99')", "'99,99' is not a legal move"),
        ("exit()", "it ended, or ran out of time"),
        ("import time; time.sleep(60)", "it ended, or ran out of time"),
    ],
)
def test_a_program_that_fails_forfeits(reply, cause):
    done = series(program(reply), "naughts", "--pairs", "1")
    assert "0 won, 0 drawn, 2 lost" in done.stdout
    assert done.stderr.count(cause) == 2


@pytest.mark.slow
def test_a_sequential_test_stops_early():
    done = series("naughts", program("exit()"), "--sprt", "0", "100")
    assert "Sequential test: passed" in done.stdout
    assert "400 won" not in done.stdout


def tune(command, *arguments):
    return python("-m", f"tools.tune.{command}", *arguments, cwd=ROOT)


def games(folder, number, nodes=100):
    return tune("games", f"--folder={folder}", f"--games={number}", f"--nodes={nodes}")


@pytest.mark.slow
@pytest.mark.compiled
def test_a_run_of_games_goes_on_from_where_it_stopped(tmp_path):
    games(tmp_path / "whole", 510)
    games(tmp_path / "resumed", 505)
    assert games(tmp_path / "resumed", 510).stdout == "510 games\n"
    whole, resumed = (
        {file.name: file.read_text() for file in (tmp_path / name).iterdir()}
        for name in ("whole", "resumed")
    )
    assert whole == resumed
    assert "choose another seed" in games(tmp_path / "whole", 600, nodes=99).stderr


@pytest.mark.slow
@pytest.mark.compiled
def test_a_fit_repeats_itself_and_starts_from_the_present_weights(tmp_path):
    games(tmp_path, 999)
    for out in "ab":
        said = tune("fit", "--folder", tmp_path, "--out", tmp_path / out).stdout
    first, second = ((tmp_path / out / "weights.bin").read_bytes() for out in "ab")
    assert first == second != weights()
    at_first, *passes = map(float, re.findall(r"held out: .* ([\d.]+) bits", said))
    assert at_first < 3  # A guess would take about 6.
    assert passes == pytest.approx([at_first] * 3, abs=0.2)
    *_, played, fitted = (tmp_path / "a/recipe.txt").read_text().splitlines()
    assert played.endswith(" -m tools.tune.games --seed 1 --nodes 100 --games 999")
    assert fitted.endswith(" python -m tools.tune.fit --seed 1 --passes 3")


@pytest.mark.slow
@pytest.mark.compiled
def test_the_margins_that_are_tuned_can_be_read(tmp_path):
    said = tune("spsa", "--pairs", "40", "--nodes", "500", "--out", tmp_path).stdout
    margins = runpy.run_path(str(tmp_path / "parameters.py"))["Margins"]()
    assert said == f"{margins}\n"
    assert margins != Margins()


@pytest.mark.slow
@pytest.mark.compiled
@pytest.mark.parametrize("size", ["9 k=5", "gomoku"])
def test_chances_are_right_within_ten_points(size):
    row = python("-m", "benchmarks.calibration", size, cwd=ROOT).stdout.splitlines()[-1]
    scores = [int(score) for score in re.findall(r"(\d+)%", row)]
    assert scores == pytest.approx(list(range(10, 100, 10)), abs=10)
