import inspect
import shutil
import sysconfig
from importlib import import_module, metadata
from pathlib import Path

import pytest

import naughts
from helpers import MIRRORS, SCRIPT, python, twin_of
from naughts import _backend, hw5
from naughts._rebuild import HOW_TO_REBUILD

FIVE = ["wizards", "open_slots", "winner", "tic_tac_toe", "play_games"]
SHOW = "import naughts; i = naughts.backend_info(); print(i.name, i.simd, i.reason)"


@pytest.mark.compiled
@pytest.mark.parametrize("name", FIVE)
def test_the_five_are_compiled_and_look_like_their_mirrors(name):
    kernel, mirror = getattr(naughts, name), getattr(hw5, name)
    assert kernel.__module__.startswith("naughts._native.")
    assert inspect.signature(kernel) == inspect.signature(mirror)
    assert inspect.getdoc(kernel) == inspect.getdoc(mirror)


@pytest.mark.compiled
@pytest.mark.parametrize("name", MIRRORS)
def test_every_kernel_has_a_mirror_with_its_parameters(name):
    """The mirror is the type that mypy sees, so it must promise no other calls."""

    def calls(module, is_own):
        own = {
            key: value
            for key, value in vars(module).items()
            if key[0] != "_" and callable(value) and is_own(value)
        }
        if searcher := own.get("Searcher"):  # test_twins.py has those of Position.
            own |= {k: value for k, value in vars(searcher).items() if k[0] != "_"}
        return {k: inspect.isclass(v) or parameters_of(v) for k, v in own.items()}

    def parameters_of(function):
        parameters = inspect.signature(function).parameters.values()
        return [(p.name, p.kind, p.default) for p in parameters]

    twin = twin_of(name, "cython")
    compiled = calls(twin, lambda value: value.__module__ == twin.__name__)
    assert compiled == calls(MIRRORS[name], callable) != {}


def test_each_folder_is_one_extension_with_a_folder_of_mirrors():
    pyx = Path(__file__).parents[1] / "pyx"
    found = {path.relative_to(pyx).as_posix() for path in pyx.rglob("*.pyx")}
    assert found == {f"{name}/{name}.pyx" for name in [*MIRRORS, "simd"]}


@pytest.mark.compiled
@pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="for free-threaded builds"
)
def test_the_gil_stays_off():
    done = python("-c", "import sys, naughts; print(sys._is_gil_enabled())")
    assert (done.stdout, done.stderr) == ("False\n", "")


def test_python_on_request():
    script = (
        f"{SHOW}; assert naughts.winner is naughts.hw5.winner\n"
        "assert naughts.play_games is naughts._pure.assignment.play_games"
    )
    done = python("-c", script, NAUGHTS_BACKEND="python")
    assert done.stdout == "python None NAUGHTS_BACKEND=python was set\n"
    assert done.returncode == 0


@pytest.mark.compiled
@pytest.mark.parametrize("setting", ["", "auto", "cython"])
def test_baseline_on_request(setting):
    done = python("-c", SHOW, NAUGHTS_BACKEND=setting, NAUGHTS_SIMD="baseline")
    assert done.stdout.startswith("cython baseline")


@pytest.mark.compiled
def test_the_best_path_by_default():
    unset, most = (python("-c", SHOW, NAUGHTS_SIMD=v).stdout for v in ("", "avx512"))
    assert unset == most != ""


@pytest.mark.compiled
@pytest.mark.skipif(not Path("/proc/cpuinfo").exists(), reason="reads Linux's CPU list")
def test_the_sets_on_offer_are_those_that_the_cpu_has():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    needs = {
        "avx512vbmi": {"avx512f", "avx512bw", "avx512vbmi"},
        "avx512": {"avx512f", "avx512bw"},
        "avx2": {"avx2"},
        "ssse3": {"ssse3"},
        "neon": {"asimd"},
        "plain": set(),
    }
    runnable = import_module("naughts._native.simd").runnable()
    assert runnable == [name for name in needs if needs[name] <= flags]


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("runnable", "most", "used", "path"),
    [
        ("avx512vbmi avx512 avx2 ssse3 plain", "avx512", "avx512vbmi", "avx512"),
        ("avx512vbmi avx512 avx2 ssse3 plain", "avx2", "avx2", "avx2"),
        ("avx512vbmi avx512 avx2 ssse3 plain", "baseline", "ssse3", "baseline"),
        ("avx512 avx2 ssse3 plain", "avx512", "avx512", "avx512"),
        ("avx2 ssse3 plain", "avx512", "avx2", "avx2"),
        ("neon plain", "avx2", "neon", "baseline"),
    ],
)
def test_naughts_simd_is_the_most_that_is_used(monkeypatch, runnable, most, used, path):
    chosen = []
    monkeypatch.setattr("naughts._native.simd.runnable", runnable.split)
    monkeypatch.setattr("naughts._native.simd.use", chosen.append)
    assert (_backend.load(most), chosen) == (path, [used])


@pytest.mark.parametrize(
    ("variable", "valid"),
    [
        ("NAUGHTS_BACKEND", "auto, cython, python"),
        ("NAUGHTS_SIMD", "baseline, avx2, avx512"),
    ],
)
def test_other_settings_are_refused(variable, valid):
    error = python("-c", SHOW, **{variable: "fast"}).stderr.splitlines()[-1]
    assert error.startswith(f"ValueError: {variable} is 'fast'")
    assert valid in error


@pytest.mark.parametrize("variable", ["NAUGHTS_BACKEND", "NAUGHTS_SIMD"])
def test_the_command_refuses_them_in_one_line(variable):
    done = python(SCRIPT, "odds", **{variable: "fast\x1b"})
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(rf"naughts: error: {variable} is 'fast\x1b'; leave")


def test_another_command_gets_the_exception(tmp_path):
    (tmp_path / "mynaughts").mkdir()
    (tmp_path / "mynaughts/__init__.py").write_text("import naughts")
    done = python("-m", "mynaughts", "naughts", cwd=tmp_path, NAUGHTS_BACKEND="fast")
    assert done.stderr.splitlines()[-1].startswith("ValueError: NAUGHTS_BACKEND")


@pytest.fixture
def native(tmp_path):
    """A copy of the package in tmp_path, with no extensions; its _native folder."""
    ignore = shutil.ignore_patterns("*.so", "*.pyd", "*.txt")
    shutil.copytree(Path(naughts.__file__).parent, tmp_path / "naughts", ignore=ignore)
    return tmp_path / "naughts" / "_native"


def test_missing_extensions_fall_back_with_the_reason(tmp_path, native):
    (native / "not-built.txt").write_text("no compiler")
    done = python("-c", SHOW, cwd=tmp_path, NAUGHTS_BACKEND="")
    assert (done.stdout, done.stderr) == ("python None no compiler\n", "")
    done = python("-c", SHOW, cwd=tmp_path, NAUGHTS_BACKEND="cython")
    assert "ImportError: NAUGHTS_BACKEND is cython, but no compiler" in done.stderr
    assert HOW_TO_REBUILD in done.stderr
    done = python(SCRIPT, PYTHONPATH=str(tmp_path), NAUGHTS_BACKEND="cython")
    cause = "naughts: error: NAUGHTS_BACKEND is cython, but no compiler"
    assert (done.returncode, done.stderr) == (2, f"{cause}\n{HOW_TO_REBUILD}\n")


@pytest.mark.parametrize(
    ("note", "setting", "fell_back"),
    [
        ("not-built.txt", "", True),
        ("not-built.txt", "python", False),
        ("not-wanted.txt", "", False),
    ],
)
def test_a_fallback_is_not_told_by_its_words(
    tmp_path, native, note, setting, fell_back
):
    (native / note).write_text("NAUGHTS_BACKEND=python was set" * fell_back)
    script = "from naughts import _backend; print(_backend.FELL_BACK)"
    done = python("-c", script, cwd=tmp_path, NAUGHTS_BACKEND=setting)
    assert done.stdout == f"{fell_back}\n"


def test_the_version_and_the_backend_are_public():
    assert naughts.__version__ == metadata.version("naughts")
    assert isinstance(naughts.backend_info(), naughts.BackendInfo)


def test_a_broken_extension_warns_and_falls_back(tmp_path, native):
    (native / f"assignment{sysconfig.get_config_var('EXT_SUFFIX')}").write_text("junk")
    done = python("-c", SHOW, cwd=tmp_path, NAUGHTS_BACKEND="")
    assert done.stdout.startswith("python None an extension did not load")
    assert "RuntimeWarning: naughts is running in pure Python" in done.stderr
    assert HOW_TO_REBUILD in done.stderr


def test_import_loads_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import naughts\n"
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before}\n"
        "print(*loaded - sys.stdlib_module_names)"
    )
    loaded = python("-c", script).stdout.split()
    # Cython's modules register their shared types under names of their own.
    others = {name for name in loaded if "cython" not in name}
    assert others - {"_missing_stdlib_info"} == {"naughts"}  # 3.15's own, but unlisted.


def test_a_students_own_hw5_is_left_alone(tmp_path):
    (tmp_path / "hw5.py").write_text("def winner(board): return 'mine'")
    script = "import naughts, hw5; print(naughts.winner('X' * 9), hw5.winner(''))"
    assert python("-c", script, cwd=tmp_path).stdout == "X mine\n"
