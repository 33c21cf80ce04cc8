"""The kernels survive hostile lists, and leak nothing."""

import gc
import sys
import threading

import pytest

import naughts
from helpers import outcome, python


def test_elements_that_change_their_list_when_compared(library):
    class Saboteur(str):
        def sabotage(self, *_):
            names.clear()
            board.clear()
            return NotImplemented

        __eq__ = __ne__ = __lt__ = __gt__ = __le__ = __ge__ = sabotage

        def __hash__(self):
            self.sabotage()
            return 0

    names = [Saboteur(f"{number:03}") for number in range(300)]
    board = [Saboteur(mark) for mark in "XXXOO----"]
    assert len(library.wizards(names, names, names)) == 300
    assert library.winner(board) == "X"


def test_lists_that_another_thread_changes(library, switch_interval):
    def fresh_names():
        return [f"name {number:03}" for number in range(300)]

    def churn():
        while not stop.is_set():
            names.clear()
            board.clear()
            names.extend(fresh_names())
            board.extend("XXXOO----")
            names.reverse()
            fresh_names()  # So that the lists are whole about as often as empty.

    names, board, everyone, stop = [], [], fresh_names(), threading.Event()
    switch_interval(1e-5)
    thread = threading.Thread(target=churn)
    thread.start()
    try:
        for _ in range(1000):
            assert set(library.wizards(names, everyone, names)) <= set(everyone)
            result = outcome(library.winner, board)
            assert result == "X" or result[0] is ValueError
    finally:
        stop.set()
        thread.join()


@pytest.mark.compiled
@pytest.mark.slow
def test_a_million_calls_leak_nothing():
    name, mark = "".join(["Her", "mione"]), type("Mark", (str,), {})("X")
    names, board, bad = ["Al", name], [*"XO------", mark], [name, 1.5]
    large = naughts.Position.empty(20)
    calls = [
        (naughts.wizards, names, names, names),
        (naughts.wizards, names[::-1], names, [mark, name]),
        (naughts.wizards, names, names, bad),
        (naughts.wizards, name, names, names),
        (naughts.winner, board),
        (naughts.winner, [name] * 9),
        (naughts.open_slots, list("XO-------")),
        (naughts.open_slots, names),
        (naughts.tic_tac_toe,),
        (lambda: large.play(300).play(1).marks,),
        (large.open_slots,),
        (large.play, name),
        (naughts.play_games, name),
    ]

    def measure(rounds):
        for _ in range(rounds):
            for call in calls:
                outcome(*call)
        gc.collect()
        references = [sys.getrefcount(x) for x in (name, mark, names, board, bad)]
        return references, sys.getallocatedblocks()

    references, blocks = measure(100)
    references_after, blocks_after = measure(100_000)
    assert references_after == references
    assert blocks_after - blocks < 100


@pytest.mark.compiled
@pytest.mark.slow
def test_kernels_that_allocate_give_it_all_back():
    script = """
import contextlib, io, resource
from naughts import *
first_cell = lambda position: position.open_slots()[0]
small, hard = Position.parse("X--/-O-/---"), Position.empty(8, k=5)
large = Position.empty(9, k=5).play(40)
def peak_after(rounds):
    for _ in range(rounds):
        with contextlib.redirect_stdout(io.StringIO()):
            play_games(3)
        simulate(600, small), simulate(3, x="easy"), winners([small])
        simulate(1, Position.empty(9), o="medium"), sample_games(2, x=first_cell)
        simulate(3, small), exact_odds(small), solve(small), best_move(hard, nodes=20)
        analyse(small), best_move(large, nodes=20), analyse(large, timeout=0)
        solutions([small]), rollouts([small], 40), rollouts([small]), rollout(large)
        choose_moves([small], "easy"), sample_games(2, large), large.canonical()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
before = peak_after(200)
print(peak_after(5000) - before)
"""
    assert int(python("-c", script).stdout) < 1000  # Kilobytes.
