"""What the arrays need: NumPy, and memory."""

import sys

import numpy as np
import pytest

from helpers import python
from naughts import _numpy, sample_games, winners


def test_without_numpy_they_say_how_to_get_it():
    script = """
import sys; sys.modules["numpy"] = None
from naughts import *
boards = [Position.empty()]
for function, *arguments in [
    (sample_games, 1), (winners, boards), (rollouts, boards), (solutions, boards),
    (choose_moves, boards, "easy"), (batched, len), (winners, []), (Boards, 1),
    (symmetries, boards),
]:
    try:
        function(*arguments)
    except ImportError as error:
        print(error)
"""
    assert python("-c", script).stdout.count("pip install numpy") == 9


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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells of its limits")
@pytest.mark.parametrize(("limit", "used"), [("AS", "vms"), ("DATA", "data")])
def test_what_a_ulimit_forbids_is_refused_with_its_size(limit, used):
    script = f"""
import resource, numpy, psutil, naughts
most = psutil.Process().memory_info().{used} + 500_000_000
resource.setrlimit(resource.RLIMIT_{limit}, (most, most))
naughts.sample_games(50_000_000)
"""
    assert "MemoryError: Unable to allocate 858. MiB" in python("-c", script).stderr


V2, V1 = "sys/fs/cgroup{}/memory.max", "sys/fs/cgroup/memory{}/memory.limit_in_bytes"
OWN_GROUPS = "9:cpu:/other\n4:hugetlb,memory:/old/job\n0::/new/job\n"


@pytest.mark.parametrize(
    "files",
    [
        {"proc/meminfo": "MemFree: 1 kB\nMemAvailable:   97657 kB\n"},
        *({V2.format(group): "100000000\n"} for group in ("", "/new", "/new/job")),
        *({V1.format(group): "100000000\n"} for group in ("", "/old", "/old/job")),
        {V2.format(""): "100000000\n", "proc/self/cgroup": "0::/"},
    ],
    ids=" and ".join,
)
def test_the_least_limit_counts(monkeypatch, tmp_path, files):
    usual = {
        "proc/meminfo": "MemAvailable: 99999999 kB\n",
        "proc/self/cgroup": OWN_GROUPS,
        V2.format("/new/job"): "max\n",
        V1.format("/old/job"): "200000000\n",
        V1.format("/other"): "1\n",
    }
    for name, text in (usual | files).items():
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    monkeypatch.setattr(_numpy, "_ROOT", f"{tmp_path}/")
    with pytest.raises(MemoryError, match=r"0\.22 GB .* only 0\.10 GB is available"):
        sample_games(10**7)
