"""`naughts engine`, and the Gomocup protocol."""

import math
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import naughts
from helpers import PATIENCE, SCRIPT, python
from naughts import Position
from naughts._shared.limit import Limit
from naughts._shared.stopping import Stop, Stopped
from naughts.cli import _gomocup
from naughts.cli._gomocup import Session
from naughts.opponent import Advice, advise, new_searcher
from naughts.position import positions_along

QUICK = "INFO timeout_turn 0"
# Its own four, down column 9, is stopped above. The other side has four elsewhere.
FOUR = "BOARD|9,1,1|9,2,1|9,3,1|9,4,1|9,0,2|0,0,2|2,0,2|4,0,2|DONE"


def replies(script, k=5):
    return list(Session(k, "1").replies([QUICK, *script.split("|")]))


def test_coordinates_are_column_first(backend):
    assert replies(f"RECTSTART 12,6|{FOUR}") == ["OK", "9,5"]
    assert replies("RECTSTART 21,7|BEGIN") == ["OK", "10,3"]


def test_it_blocks_the_other_sides_four_whichever_began():
    theirs = "1,7,2|2,7,2|3,7,2|4,7,2|0,7,1|14,0,1|14,14,1"
    assert replies(f"START 15|BOARD|{theirs}|DONE")[1] == "5,7"
    assert replies(f"START 15|BOARD|{theirs}|0,0,1|DONE")[1] == "5,7"


def test_k():
    assert replies("START 3|BOARD|0,0,1|1,0,1|0,1,2|1,1,2|DONE", k=3) == ["OK", "2,0"]


def test_takeback_and_restart_free_the_cells():
    script = "START 15|BEGIN|TURN 7,7|TAKEBACK 7,7|TAKEBACK 7,7|BEGIN|RESTART|BEGIN"
    assert replies(script) == [
        *("OK", "7,7", "ERROR 7,7 is taken", "OK"),
        *("ERROR there is no mark at '7,7'", "7,7", "OK", "7,7"),
    ]


def test_a_lost_game_can_be_taken_back():
    theirs = "1,7,2|2,7,2|3,7,2|4,7,2|0,7,1|14,0,1|14,14,1"
    script = f"START 15|BOARD|{theirs}|DONE|TAKEBACK 5,7|TAKEBACK 4,7|TURN 4,7"
    assert replies(script) == ["OK", "5,7", "OK", "OK", "5,7"]
    script = f"START 15|BOARD|{theirs}|5,7,2|0,0,1|DONE|TAKEBACK 5,7|BEGIN"
    assert replies(script) == ["OK", "ERROR the game is over", "OK", "5,7"]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("START 4", "ERROR k on a 4x4 grid"),
        ("START 65", "ERROR the number of rows"),
        ("START", "ERROR expected size"),
        (f"START {'9' * 5000}", "ERROR expected size"),
        ("RECTSTART 15", "ERROR expected width,height"),
        ("TURN 15,0", "ERROR 15,0 is not from 0,0 to 14,14"),
        ("TURN -1,0", "ERROR -1,0 is not from"),
        ("TURN h8", "ERROR expected x,y"),
        ("TURN 1,2,3", "ERROR expected x,y"),
        ("BOARD|1,1,3|2,2,1|DONE", "ERROR a mark's owner"),
        ("BOARD|1,1,1|1,1,2|DONE", "ERROR 1,1 is taken"),
        ("BOARD|oops|1,1,2|DONE", "ERROR expected x,y,owner"),
        ("BOARD|1,1,1|DONE", "ERROR it is not the turn of 1 marks against 0"),
        ("INFO timeout_turn soon", "ERROR expected timeout_turn"),
        ("INFO rule 1|TURN 7,7|INFO rule 0", "ERROR rule 1"),
        ("INFO max_node many", "ERROR expected max_node"),
        ("START 15 15 15", "ERROR expected width,height"),
        ("yxboard|7,7,1|7,7,2|done", "ERROR 7,7 is taken"),
        ("SWAP2BOARD|7,7|8,7|9, 9|DONE", "UNKNOWN 'SWAP2BOARD'"),
        ("yxblock|done", "UNKNOWN 'yxblock'"),
        ("yxshowinfo", "UNKNOWN 'yxshowinfo'"),
        ("DONE", "UNKNOWN 'DONE'"),
        ("\x1b[2J", "UNKNOWN"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_line_gets_one_error_and_changes_nothing(line, reply):
    ok, error, move = replies(f"START 15|{line}|BEGIN")
    assert (ok, move) == ("OK", "7,7")
    assert error.startswith(reply)
    assert error.isprintable()
    assert len(error) < 200


@pytest.mark.parametrize("line", ["BEGIN", "RESTART", "TURN 1,1", "BOARD|DONE"])
def test_start_must_come_first(line):
    assert replies(line) == ["ERROR START must come first"]


@pytest.mark.parametrize(
    "script", ["END", "end|BEGIN", "BOARD|1,1,2|END|DONE", "BOARD"]
)
def test_the_end(script):
    assert replies(f"START 15|{script}") == ["OK"]


def test_lines_as_managers_write_them():
    lines = (
        f"\ufeffabout|info folder C:\\My games||Info|{QUICK}|rectstart  12, 6 |{FOUR}"
    )
    typed = lines.lower().replace("|", "\r\n").encode() + b"\r\n\xff\r\n"
    done = python("-m", "naughts", "engine", stdin=typed, PYTHONUTF8="1")
    about, ok, move, unknown = done.stdout.splitlines()
    assert about == f'name="naughts", version="{naughts.__version__}"'
    assert (ok, move, unknown[:7], done.returncode) == ("OK", "9,5", "UNKNOWN", 0)


def test_each_reply_is_flushed():
    command, pipe = [sys.executable, "-m", "naughts", "engine"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as engine:
        print(f"START 15\n{QUICK}\nTURN 7,7", file=engine.stdin, flush=True)
        assert engine.stdout.readline() == "OK\n"
        assert re.fullmatch(r"\d+,\d+\n", engine.stdout.readline())


def test_a_line_after_an_unknown_block_is_answered():
    assert len(replies("SWAP2BOARD|7,7|DONE|7,7|ABOUT|DONE")) == 4


def test_yixin_board_sets_a_position_and_gets_no_move():
    assert replies("START 21 7|BEGIN") == ["OK", "10,3"]
    script = f"START 15 15|yx{FOUR.lower()}|yxstop"
    assert replies(script) == ["OK"]
    assert replies(f"{script}|BEGIN") == ["OK", "9,5"]
    assert replies("START 15|yxboard|7,7,1|done|TURN 7,7")[1] == "ERROR 7,7 is taken"


ENDLESS = "START 15 15|INFO timeout_turn 2000000|INFO max_node -1"
LEVEL = "BOARD|10,8,1|8,10,2|6,4,1|9,8,2|DONE"


def test_each_yxstop_ends_the_search_before_it(backend):
    _, *moves = replies(f"{ENDLESS}|{LEVEL}|yxstop|YXSTOP|TURN 0,0|yxstop")
    assert [bool(re.fullmatch(r"\d+,\d+", move)) for move in moves] == [True, True]


def test_yxstop_leaves_a_later_search_alone(monkeypatch):
    stops = []
    monkeypatch.setattr(Stop, "run", lambda stop, *_: stops.append(stop) or Advice(7))
    replies("START 15|BEGIN|yxstop|RESTART|BEGIN")
    assert [stop.is_set() for stop in stops] == [True, False]


class StopAfter(Stop):
    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    def is_set(self):
        self.looks -= 1
        return self.looks < 0


def test_a_stopped_search_keeps_its_move_however_small_the_table(backend):
    """The compiled search looks for a stop once in 8,192 nodes."""
    position = positions_along(Position.empty(15, k=5), [82, 80, 157, 124])[-1]
    looks, nodes = {"cython": (1, 16_384), "python": (2000, 2000)}[backend]
    hasty = advise(position, Limit(0), 0, new_searcher(1)).move
    so_far = advise(position, Limit(nodes=nodes), 0, new_searcher(1)).move
    with pytest.raises(Stopped):
        StopAfter(looks).run(advise, position, Limit(), 0, searcher := new_searcher(1))
    assert advise(position, Limit(0), 0, searcher).move == so_far != hasty


def test_pbrain_needs_no_arguments_and_hears_yxstop_as_it_thinks():
    pipe = subprocess.PIPE
    command = [SCRIPT.with_name(f"pbrain-{SCRIPT.name}")]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as engine:
        print(f"{ENDLESS}|{LEVEL}".replace("|", "\n"), file=engine.stdin, flush=True)
        assert engine.stdout.readline() == "OK\n"
        watchdog = threading.Timer(PATIENCE, engine.kill)
        watchdog.start()
        print("yxstop", file=engine.stdin, flush=True)
        assert re.fullmatch(r"\d+,\d+\n", engine.stdout.readline())
        print("END", file=engine.stdin, flush=True)
        assert engine.wait() == 0
        watchdog.cancel()


@pytest.mark.parametrize(
    ("info", "limit"),
    [
        ("max_node 500", (math.inf, 500)),
        ("max_node 500|INFO timeout_turn 2000000", (1940, 500)),
        ("max_node 500|INFO max_node -1", (1, None)),
        ("max_node 0", (1, None)),
        (f"max_node {'9' * 20}", (math.inf, 10**18)),
    ],
)
def test_max_node(monkeypatch, info, limit):
    limits = []
    monkeypatch.setattr(_gomocup, "advise", lambda *a: limits.append(a[1]) or Advice(0))
    list(Session(5, "1").replies(f"START 15|INFO {info}|BEGIN".split("|")))
    assert [given[:2] for given in limits] == [pytest.approx(limit, abs=0.5)]


def test_a_move_at_fixed_nodes_ends_long_before_its_time(backend):
    assert re.fullmatch(r"\d+,\d+", replies(f"{ENDLESS}|INFO max_node 50|{LEVEL}")[1])


def test_a_bad_k(run):
    status, _, error = run("engine --k 2")
    assert (status, "k must be" in error) == (2, True)


@pytest.fixture
def asked(monkeypatch):
    """Each search's seconds and searcher. It uses all its time, and 5 ms more."""
    calls = []

    def advise(position, effort, key, searcher):
        calls.append((effort.seconds, searcher))
        return Advice(position.open_slots()[0])

    monkeypatch.setattr(_gomocup, "advise", advise)
    monkeypatch.setattr(_gomocup, "monotonic", lambda: sum(s + 0.005 for s, _ in calls))
    return calls


@pytest.mark.parametrize(
    ("info", "least", "most"),
    [
        ([], 1, 1),
        (["timeout_turn 0"], 0, 0),
        (["timeout_turn 2000", "timeout_match 0", "time_left 0"], 1.8, 1.99),
        (["timeout_turn 2000", "timeout_match 900000"], 1.8, 1.99),
        (["timeout_turn 30000", "timeout_match 180000"], 5, 10),
        (["timeout_match 180000", "time_left 20000"], 0.5, 1),
        (["time_left 20000", "timeout_match 180000"], 0.5, 1),
        (["timeout_match 180000", "time_left -5"], 0, 0),
    ],
)
def test_the_time_for_a_move(asked, info, least, most):
    list(Session(5, "1").replies(["START 15", *(f"INFO {i}" for i in info), "BEGIN"]))
    assert least <= asked[0][0] <= most


def test_it_shares_out_a_match_clock_that_it_is_not_reminded_of(asked):
    turns = [f"TURN {x},{y}" for y in range(63, 60, -1) for x in range(50)]
    lines = ["RECTSTART 64,64", "INFO timeout_match 60000", *turns[:60]]
    assert not any("ERROR" in reply for reply in Session(64, "1").replies(lines))
    assert 50 < sum(seconds + 0.005 for seconds, _ in asked) < 60


def test_it_keeps_its_table_for_a_game_and_within_the_memory(asked, monkeypatch):
    monkeypatch.setattr(_gomocup, "new_searcher", lambda slots: [slots])
    limit = "INFO max_memory 70000000"
    replies(f"START 15|BEGIN|TURN 9,9|RESTART|BEGIN|{limit}|TURN 9,9|{limit}|TURN 8,8")
    first, second, restarted, limited, still = (searcher for _, searcher in asked)
    assert first is second is not restarted
    assert limited is still
    assert 0 < limited[0] * _gomocup._SLOT_BYTES <= 10_000_000


@pytest.mark.parametrize("megabytes", [-1, 1, 60, 80, 350, 10**12])
def test_the_solver_has_what_the_table_leaves_of_the_memory(monkeypatch, megabytes):
    def advise(position, limit, key, searcher):
        shares.append((limit.memory, searcher * _gomocup._SLOT_BYTES))
        return Advice(0)

    shares = []
    monkeypatch.setattr(_gomocup, "new_searcher", lambda slots: slots)
    monkeypatch.setattr(_gomocup, "advise", advise)
    replies(f"START 8|INFO max_memory {megabytes * 10**6}|BEGIN")
    ((solvers, tables),) = shares
    assert 0 <= solvers <= 450 * 10**6
    assert solvers + tables <= max((megabytes - 60) * 10**6, 1000)
    assert (solvers > 10**6) == (megabytes > 60)


@pytest.mark.compiled
@pytest.mark.slow
def test_a_long_solve_stays_within_the_memory():
    lines = "INFO max_memory 80000000", "INFO timeout_turn 40000", "RECTSTART 16,4"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([SCRIPT, "engine", "--k", "4"], **pipes) as engine:
        print(*lines, "BEGIN", sep="\n", file=engine.stdin, flush=True)
        assert engine.stdout.readline() == "OK\n"
        assert re.fullmatch(r"\d+,\d\n", engine.stdout.readline())
        status = Path(f"/proc/{engine.pid}/status").read_text()
    assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024 < 80_000_000
