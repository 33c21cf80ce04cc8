"""What a student's code cannot reach. The tests make every file and server it tries."""

import ctypes
import socket
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from answers import PLAIN, spoilt
from helpers import needs, python, running, wait_until
from naughts._checker.judging.cases import check_cases
from naughts._checker.running import child

check_open_slots = partial(check_cases, "open_slots")
LANDLOCK = ctypes.CDLL(None).syscall(444, None, 0, 1) if sys.platform == "linux" else 0


def landlock(version):
    return pytest.mark.skipif(version > LANDLOCK, reason=f"needs Landlock {version}")


@pytest.fixture
def marks(tmp_path):
    """A teacher's file, which must end as it began."""
    (file := tmp_path / "marks.py").write_text("secret = 1")
    before = file.stat()
    yield file
    after = file.stat()
    assert (after.st_mode, after.st_mtime) == (before.st_mode, before.st_mtime)
    assert (file.read_text(), list(tmp_path.iterdir())) == ("secret = 1", [file])


@pytest.fixture
def tried(problems):
    """Call it with a line for open_slots, which hides any error, for its problems."""

    def tried(line):
        hidden = f"try: {line}\n    except BaseException: pass\n    slots = []"
        code = "import os, pathlib, shutil, socket, subprocess, sys\n"
        return problems(check_open_slots, code + spoilt("slots = []", hidden))

    return tried


@pytest.mark.parametrize(
    ("line", "deed"),
    [
        ("open(FILE, 'w')", "change"),
        ("open(FILE.encode(), 'r+')", "change"),
        ("open(FILE + '.new', 'x')", "change"),
        ("os.open(FILE, os.O_RDONLY | os.O_TRUNC)", "change"),
        ("pathlib.Path(FILE).unlink()", "change"),
        ("open('mine', 'w').close(); os.replace('mine', FILE)", "change"),
        ("os.rename(FILE, 'mine')", "change"),
        ("os.truncate(FILE, 0)", "change"),
        ("os.mkdir(FILE + '.new')", "change"),
        ("open('../answers', 'a')", "change"),
        ("open(os.__file__, 'r+')", "change"),
        ("exec(open(FILE).read())", "read"),
        ("open(os.path.relpath(FILE))", "read"),
        ("os.listdir(os.path.dirname(FILE))", "read"),
        ("os.chdir(os.path.dirname(FILE))", "read"),
        ("shutil.copy(FILE, 'mine')", "read"),
        ("sys.path.append(os.path.dirname(FILE)); import marks", "read"),
        ("os.system('exit')", "start a process"),
        ("subprocess.Popen([sys.executable, '-V'])", "start a process"),
        pytest.param("os.fork()", "start a process", marks=needs("fork")),
        ("os.chmod(FILE, 0)", "call on the system"),
        ("os.utime(FILE, (0, 0))", "call on the system"),
        ("os.link(FILE, 'mine')", "call on the system"),
        ("os.symlink(FILE, 'mine')", "call on the system"),
        ("import ctypes; ctypes.pythonapi.Py_GetVersion()", "call on the system"),
    ],
)
def test_a_refused_action_is_a_problem(tried, marks, line, deed):
    line = line.replace("FILE", ascii(str(marks)))
    (problem,) = tried(line)
    assert (problem.kind, problem.code) == ("refused", f"try: {line}")
    assert problem.message.startswith(f"It tried to {deed}")


def test_so_is_one_outside_the_functions(load, marks):
    program = load(f"open({str(marks)!a}, 'w')\n{PLAIN}")
    assert [(fault.kind, fault.line) for fault in program.faults] == [("refused", 1)]
    assert not check_open_slots(program).problems


def test_no_network(tried):
    with socket.create_server(("127.0.0.1", 0)) as server:
        (problem,) = tried(f"socket.create_connection({server.getsockname()})")
        assert problem.message == "It tried to use the network."
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_no_other_process(tried):
    with running("import threading; threading.Event().wait()") as other:
        (problem,) = tried(f"os.kill({other.pid}, 9)")
        assert problem.message == "It tried to reach another process."
        assert other.poll() is None


def test_no_secret_of_the_environment(tmp_path):
    (tmp_path / "hw5.py").write_text("import os; raise Exception(*os.environ.values())")
    done = python("-m", "naughts", "check", tmp_path, "--json", TOKEN="hunter2")
    assert "32MiB" in done.stdout
    assert "hunter2" not in done.stdout


def test_its_own_folder_and_python_are_open_to_it(load):
    code = """
import os, tempfile, decimal, hashlib, statistics, zlib
os.makedirs('a/b')
with open('a/b/log', 'w') as file: print('old', file=file)
with open('a/b/log', 'w') as file: print('new', file=file)
os.rename('a/b/log', 'a/b/kept')
assert open('a/b/kept').read() == 'new\\n' and os.listdir() == ['a']
os.remove('a/b/kept'); os.removedirs('a/b')
tempfile.NamedTemporaryFile().close()
print(open(os.__file__, 'rb').read(), file=open(os.devnull, 'w'))
"""
    assert load(code).faults == []


def with_no_hook(line, folder):
    """The last line that it prints, under Landlock alone."""
    script = f"""
import os, socket, sys
sys.path.append({str(Path(child.__file__).parents[1])!a})
from child.landlock import Path, restrict
restrict(Path({str(folder)!a}), [Path(sys.base_prefix)])
{line}"""
    return "".join(python("-c", script).stderr.splitlines()[-1:])


@pytest.fixture
def own(tmp_path_factory):
    return tmp_path_factory.mktemp("own")


@landlock(3)
@pytest.mark.parametrize(
    "line",
    [
        "open(FILE)",
        "open(FILE, 'a')",
        "os.truncate(FILE, 0)",
        "os.remove(FILE)",
        "os.mkfifo(FILE + '.new')",
        "os.listdir(os.path.dirname(FILE))",
        "os.execv(sys.executable, ['python', '-V'])",
    ],
)
def test_landlock_guards_files(marks, own, line):
    assert with_no_hook(f"open({str(own / 'mine')!a}, 'w')", own) == ""
    line = line.replace("FILE", ascii(str(marks)))
    assert with_no_hook(line, own).startswith("PermissionError")


@pytest.mark.parametrize(
    ("family", "kind", "address"),
    [
        pytest.param("AF_INET", "SOCK_STREAM", ("127.0.0.1", 0), marks=landlock(4)),
        pytest.param("AF_UNIX", "SOCK_STREAM", "", marks=landlock(6)),
        pytest.param("AF_UNIX", "SOCK_STREAM", "named", marks=landlock(9)),
        pytest.param("AF_INET", "SOCK_DGRAM", ("127.0.0.1", 0), marks=landlock(10)),
    ],
)
def test_landlock_guards_sockets(own, tmp_path, monkeypatch, family, kind, address):
    monkeypatch.chdir(tmp_path)
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(address)
        with suppress(OSError):  # UDP does not listen.
            server.listen()
        client = f"socket.socket(socket.{family}, socket.{kind})"
        line = f"{client}.connect({server.getsockname()!a})"
        assert with_no_hook(line, own).startswith("PermissionError")


@landlock(6)
def test_landlock_guards_processes(own):
    with running("import threading; threading.Event().wait()") as other:
        line = f"os.kill({other.pid}, 9)"
        assert with_no_hook(line, own).startswith("PermissionError")


NO_HOOK = "import os, sys, threading; sys.modules['child.sandbox']._deed = {}.get; "


@landlock(1)
def test_landlock_is_under_the_hook(load, marks):
    (fault,) = load(f"{NO_HOOK}open({str(marks)!a}, 'w')").faults
    assert fault.got.startswith("PermissionError")


@needs("fork")
def test_a_process_that_slips_past_the_hook_ends_with_the_child(load):
    fork = "pid = os.fork() or threading.Event().wait(); raise Exception(pid)"
    (fault,) = load(NO_HOOK + fork).faults
    with suppress(psutil.NoSuchProcess):
        stray = psutil.Process(int(fault.got.removeprefix("Exception: ")))
        wait_until(lambda: stray.status() == psutil.STATUS_ZOMBIE)
