from random import Random

import pytest

from naughts import Position
from naughts._match import HUMAN, Match
from naughts.strategies import Chooser


@pytest.fixture(autouse=True)
def in_silence(capsys):
    yield  # pytest itself refuses any read.
    assert capsys.readouterr() == ("", "")


def test_two_strategies_play_to_the_end():
    players = {"X": "random", "O": "computer"}
    match = Match(Position.empty(), players=players, chooser=Chooser(1, Random(1)))
    replayed = Position.empty()
    while not match.is_over:
        match.play_strategy()
        replayed = replayed.play(match.last_move)
    assert match.position == replayed
    assert replayed.winner() in "OD"
    assert not match.undo()


def test_undo_goes_back_to_a_persons_move_and_no_further_than_the_start():
    start = Position.parse("X--/-O-/---")
    match = Match(start)
    match.play(1, "X")
    match.hand_over()
    match.play_strategy()
    assert match.last_move == 2
    assert match.players == {"X": HUMAN, "O": "computer"}
    assert match.undo()
    assert (match.position, match.moves, match.undo()) == (start, [], False)


def test_undo_reopens_a_finished_game():
    match = Match(Position.parse("XX-/OO-/---"))
    match.play(match.chooser.hint(match.position).move, "X")
    assert match.is_over
    assert match.undo()
    assert not match.is_over


def test_redo_restores_what_each_undo_took_back():
    match = Match(Position.empty(4, k=4), players={"X": "random", "O": HUMAN})
    stops = []
    for _ in range(3):
        match.play_strategy()
        stops.append(match.position)
        match.play(match.position.open_slots()[0], "O")
    assert [match.undo() for _ in range(4)] == [True, True, True, False]
    for stop in stops:
        assert match.position == stop
        assert match.redo()
    assert (len(match.moves), match.redo()) == (6, False)


def test_a_new_move_drops_what_was_undone():
    match = Match(Position.parse("XX-/OO-/---"))
    match.play(2, "X")
    match.undo()
    assert (match.is_over, match.result) == (False, "X")
    match.play(8, "X")
    assert (match.redo(), match.result) == (False, "-")


def test_go_to_reaches_every_turn_and_reports_each_change():
    changes, positions = [], [Position.parse("X--/---/---")]
    match = Match(positions[0], on_change=lambda: changes.append(match.position))
    for cell in (4, 1, 8, 2):
        match.play(cell, match.position.to_move)
    positions += changes
    for turn in (0, 3, 1, 4):
        assert match.go_to(turn)
        assert match.position == changes[-1] == positions[turn]
        assert match.start == positions[0]
    assert not any(map(match.go_to, (-1, 4, 5)))
    assert len(changes) == 8


def test_a_resignation_ends_the_history_until_it_is_undone_or_play_goes_on():
    match = Match(Position.empty())
    for cell, mark in zip([4, 0, 8], "XOX", strict=True):
        match.play(cell, mark)
    match.undo()
    match.resign("X")
    assert (match.is_over, match.result, match.undone) == (True, "O", [])
    assert match.go_to(1)
    assert (match.is_over, match.result) == (False, "O")
    assert match.redo()
    assert match.is_over
    assert match.undo()
    assert (match.is_over, match.result, match.moves) == (False, "-", [4, 0])
    match.resign("X")
    match.go_to(1)
    match.play(2, "O")
    assert (match.is_over, match.result) == (False, "-")
