"""What the arrays need: NumPy, and memory."""

import sys

import numpy as np
import pytest

import naughts
from helpers import python
from naughts import _numpy, sample_games, winners


@pytest.mark.parametrize(
    "name",
    ["sample_games", "winners", "rollouts", "choose_moves", "solutions", "batched"],
)
def test_without_numpy_they_say_how_to_get_it(monkeypatch, name):
    monkeypatch.setitem(sys.modules, "numpy", None)
    with pytest.raises(ImportError, match=f"{name} needs .*pip install numpy"):
        getattr(naughts, name)(*[1] * (1 + (name == "choose_moves")))


def test_nothing_else_loads_numpy():
    script = (
        "import sys, naughts.cli, naughts.game\n"
        "naughts.simulate(9, x='medium'), naughts.simulate(1, x='hard')\n"
        "naughts.rollout(p := naughts.Position.empty())\n"
        "naughts.choose_move(p, 'easy')\n"
        "print('numpy' in sys.modules)"
    )
    assert python("-c", script).stdout == "False\n"


def test_too_much_is_refused_with_its_size():
    with pytest.raises(MemoryError, match=r"000 games need 22,000\.00 GB"):
        sample_games(10**12)
    with pytest.raises(MemoryError, match=r"need 22,000,000,000\.00 GB"):
        sample_games(10**18)
    with pytest.raises(MemoryError, match=r"000 boards need 4,000\.00 GB"):
        winners(np.broadcast_to(np.int8(0), (10**12, 3, 3)))


@pytest.mark.parametrize(
    "texts",
    [
        ("MemFree: 1 kB\nMemAvailable:   97657 kB\n", "max\n", None),
        ("MemAvailable: 99999999 kB\n", "100000000\n", None),
        (None, None, "100000000\n"),
    ],
    ids=["the machine", "cgroups v2", "cgroups v1"],
)
def test_the_least_limit_counts(monkeypatch, tmp_path, texts):
    limits = []
    for text, (_, *reading) in zip(texts, _numpy._LIMITS, strict=True):
        limits.append((path := tmp_path / str(len(limits)), *reading))
        if text:
            path.write_text(text)
    monkeypatch.setattr(_numpy, "_LIMITS", limits)
    with pytest.raises(MemoryError, match=r"0\.22 GB .* only 0\.10 GB is available"):
        sample_games(10**7)
