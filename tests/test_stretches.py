"""play_games on many threads, which jump ahead in `random`."""

import random
import runpy
import threading
from pathlib import Path

import pytest

import naughts
from helpers import PATIENCE, interrupt, python
from naughts._shared import cores

pytestmark = pytest.mark.compiled

JUMPS = runpy.run_path(str(Path(__file__).parents[1] / "tools/jumps.py"))
MOVE_ORDERS = 362_880
FEWEST_ON_THREADS = 2**25
ON_CORES = "naughts._shared.cores.usable_cores = lambda: {}".format


@pytest.fixture
def play(monkeypatch, capsys):
    """Call it with the games and the cores, to get the report and the state."""

    def play_on(games, count):
        monkeypatch.setattr(cores, "usable_cores", lambda: count)
        naughts.play_games(games)
        return capsys.readouterr().out, random.getstate()

    return play_on


def test_the_table_is_what_its_tool_makes():
    installed = Path(cores.__file__).with_name("jumps.bin")
    assert installed.read_bytes() == JUMPS["table"]()


def test_the_modulus_is_a_recurrence_of_pythons_own_generator():
    terms = JUMPS["terms_of"](JUMPS["modulus"]())
    words, total = random.getrandbits(32 * 21_000), 0
    for term in terms:
        total ^= words >> 32 * term
    assert (len(terms), terms[-1]) == (135, 19_938)
    assert total % 2 ** (32 * 1000) == 0


def test_jumps_of_every_length_match_plain_stepping(simd, play):
    """On one core it only steps, and test_random_play.py holds that to randrange."""
    games = 2 * (624 << max(JUMPS["DOUBLINGS"])) + 1
    stepped = play(games, 1)
    random.seed(0)
    assert play(games, 2) == stepped


@pytest.mark.parametrize("index", [0, 1, 333, 623, 624])
def test_any_state_will_do(play, index):
    """In a state that was set, the low bits of the first word follow no rule."""
    state = 3, (*(random.getrandbits(32) for _ in range(624)), index), 0.5
    random.setstate(state)
    stepped = play(FEWEST_ON_THREADS, 1)
    random.setstate(state)
    assert play(FEWEST_ON_THREADS, 2) == stepped


@pytest.mark.parametrize("count", [3, 5, 9])
def test_more_threads_than_cores(play, threads_started, count):
    games = count**2 * FEWEST_ON_THREADS // 4 + 12_345
    stepped = play(games, 1)
    assert not threads_started
    random.seed(0)
    assert play(games, count) == stepped
    assert len(threads_started) >= count - 1
    assert not any(thread.is_alive() for thread in threads_started)


def test_a_small_run_starts_no_thread(play, threads_started):
    play(FEWEST_ON_THREADS - 1, 64)
    assert not threads_started


def test_it_goes_on_alone_if_no_thread_can_start(play, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    stepped = play(FEWEST_ON_THREADS, 1)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    random.seed(0)
    assert play(FEWEST_ON_THREADS, 2) == stepped


def test_it_runs_while_python_exits(play):
    script = (
        f"import atexit, random, naughts; {ON_CORES(5)}; random.seed(0)\n"
        f"atexit.register(naughts.play_games, {FEWEST_ON_THREADS})"
    )
    assert python("-c", script).stdout == play(FEWEST_ON_THREADS, 1)[0]


def test_the_draws_of_other_threads_are_neither_lost_nor_replayed(play):
    def draw():
        while not done.wait(0.0005):
            draws.append(random.randrange(MOVE_ORDERS))  # Just what a game takes.

    draws, done, games = [], threading.Event(), 0
    drawer = threading.Thread(target=draw)
    drawer.start()
    while len(draws) < 100:
        play(3 * FEWEST_ON_THREADS, 3)
        games += 3 * FEWEST_ON_THREADS
    done.set()
    drawer.join(PATIENCE)
    state = random.getstate()
    random.seed(0)
    assert play(games + len(draws), 1)[1] == state


def test_ctrl_c():
    """Each thread ends its stretch first, which is slow under the sanitizers."""
    interrupt(f"{ON_CORES(2)}; naughts.play_games(10**30)")


def test_after_ctrl_c_no_helper_draws(play, monkeypatch, threads_started):
    def press_ctrl_c(thread):
        start(thread)
        raise KeyboardInterrupt

    start = threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", press_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        play(10**30, 2)
    state, (helper,) = random.getstate(), threads_started
    helper.join(PATIENCE)
    assert not helper.is_alive()
    assert random.getstate() == state
