"""The series runner and the tuner, which lie beside the package."""

import runpy
import shlex
import sys
from pathlib import Path

import pytest

from helpers import python
from naughts import Position
from naughts._backend import kernels
from naughts._shared.limit import Limit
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


@pytest.mark.slow
@pytest.mark.compiled
def test_the_tuner_repeats_itself_and_the_engine_reads_what_it_makes(tmp_path):
    made = []
    for _ in range(2):
        command = ["-m", "tools.tune", "--games", "40", "--pairs", "8", "--seed", "3"]
        assert "It all took" in python(*command, "--out", tmp_path, cwd=ROOT).stdout
        made.append(runpy.run_path(str(tmp_path / "parameters.py")))
        made[-1]["read"] = made[-1]["weights"](), made[-1]["Margins"]()
    assert made[0]["read"] == made[1]["read"]
    assert f"python {' '.join(command)}\n" in made[0]["__doc__"]
    searcher = kernels.engine.Searcher(*made[0]["read"], 100)
    assert searcher.find_move(Position.empty(9, k=5).play(40), 1, Limit(nodes=100))[2]
