import itertools
import os
import random
import sys
import threading
from collections import Counter
from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings

import naughts
from helpers import MIRRORS, twin_of
from naughts import _backend, hw5
from naughts._backend import kernels
from naughts.simulation import _schedule

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

_TESTS = itertools.count()


def pytest_report_header():
    return f"{naughts.backend_info()}, on {sys.version}"


def pytest_collection_modifyitems(config, items):
    """Only an explicit request for pure Python leaves the compiled tests out."""
    if os.environ.get("NAUGHTS_BACKEND") == "python":
        compiled = [item for item in items if item.get_closest_marker("compiled")]
        config.hook.pytest_deselected(items=compiled)
        items[:] = [item for item in items if not item.get_closest_marker("compiled")]


def pytest_runtest_setup(item):
    info = naughts.backend_info()
    if item.get_closest_marker("compiled") and info.name != "cython":
        pytest.fail(f"the extensions are missing: {info.reason}", pytrace=False)


BACKENDS = ["python", pytest.param("cython", marks=pytest.mark.compiled)]


@pytest.fixture(params=BACKENDS)
def library(request):
    """wizards, open_slots and winner, from each backend in turn."""
    return hw5 if request.param == "python" else naughts


@pytest.fixture
def use_kernels(monkeypatch):
    """Call it with "python" or "cython" to put those kernels under the library."""

    def use(backend):
        for name in MIRRORS:
            monkeypatch.setattr(kernels, name, twin_of(name, backend))

    return use


@pytest.fixture(params=BACKENDS)
def backend(request, use_kernels):
    """Run the library on each backend's kernels in turn."""
    use_kernels(request.param)
    return request.param


@pytest.fixture
def on_both(use_kernels):
    """Call it with a function to get the function's value on each backend."""

    def values(function):
        for backend in ("python", "cython"):
            use_kernels(backend)
            yield function()

    return values


def instruction_sets():
    if naughts.backend_info().name != "cython":
        return ["missing"]  # One test to fail or leave out, as any compiled test is.
    return import_module("naughts._native.simd").runnable()


@pytest.fixture
def use_set():
    """Call it with the name of an instruction set to run the kernels on that."""
    yield import_module("naughts._native.simd").use
    _backend.load(naughts.backend_info().simd)


@pytest.fixture(
    params=[pytest.param(s, marks=pytest.mark.compiled) for s in instruction_sets()]
)
def simd(request, use_set):
    """Run on each instruction set that this CPU has."""
    use_set(request.param)


@pytest.fixture
def everywhere(use_kernels, use_set):
    """As on_both, but with a compiled value for each instruction set."""

    def values(function, *arguments):
        use_kernels("python")
        yield function(*arguments)
        use_kernels("cython")
        for name in instruction_sets():
            use_set(name)
            yield function(*arguments)

    return values


@pytest.fixture
def reached():
    """Call it with whether a generated input got to the case that matters.

    The test fails unless over a tenth of its inputs did, and some did not.
    """
    counts = Counter()
    yield lambda flag: counts.update([bool(flag)])
    assert counts.total() / 10 < counts[True] < counts.total(), counts


@pytest.fixture
def pace(monkeypatch):
    """Call it with the games a second that the scheduler is to see, on three cores.

    It then cuts the same tasks however fast the kernels are.
    """

    def set_pace(rate):
        def finish_at_that_pace(schedule, games, wins, _):
            finish(schedule, games, wins, games / rate)

        finish = _schedule.Schedule._finish
        monkeypatch.setattr(_schedule.Schedule, "_finish", finish_at_that_pace)
        monkeypatch.setattr(_schedule, "usable_cores", lambda: 3)
        monkeypatch.setattr(_schedule, "_threads_can_help", lambda: True)

    return set_pace


@pytest.fixture
def threads_started(monkeypatch):
    """A list that gains each thread as it starts."""
    started, start = [], threading.Thread.start
    monkeypatch.setattr(
        threading.Thread,
        "start",
        lambda thread: (started.append(thread), start(thread)),
    )
    return started


@pytest.fixture
def switch_interval():
    """Call it to set how often threads must hand over the GIL, for this test."""
    interval = sys.getswitchinterval()
    yield sys.setswitchinterval
    sys.setswitchinterval(interval)


@pytest.fixture(autouse=True)
def state_folder(monkeypatch, tmp_path_factory):
    """Where this test's games are saved, and never the developer's own."""
    home = tmp_path_factory.getbasetemp() / f"state-{next(_TESTS)}"
    for variable in "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(variable, str(home))
    return home / "naughts"


@pytest.fixture
def modern_console(monkeypatch):
    """Or Rich would take whatever is not Windows's own console for a legacy one."""
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)


@pytest.fixture(autouse=True)
def seeded_random():
    random.seed(0)
