from random import Random

import pytest

from naughts import Position
from naughts._match import HUMAN, Match
from naughts.strategies import Engine


@pytest.fixture(autouse=True)
def in_silence(capsys):
    yield  # pytest itself refuses any read.
    assert capsys.readouterr() == ("", "")


def test_two_strategies_play_to_the_end():
    players = {"X": "random", "O": "computer"}
    match = Match(Position.empty(), players=players, engine=Engine(1, Random(1)))
    replayed = Position.empty()
    while not match.is_over:
        replayed = replayed.play(match.play_strategy())
    assert match.position == replayed
    assert replayed.winner() in "OD"
    assert not match.undo()


def test_undo_goes_back_to_a_persons_move_and_no_further_than_the_start():
    start = Position.parse("X--/-O-/---")
    match = Match(start)
    match.play(1, "X")
    match.hand_over()
    assert (match.play_strategy(), match.last_move) == (2, 2)
    assert match.players == {"X": HUMAN, "O": "computer"}
    assert match.undo()
    assert (match.position, match.moves, match.undo()) == (start, [], False)


def test_undo_reopens_a_finished_game():
    match = Match(Position.parse("XX-/OO-/---"))
    match.play(match.hint().move, "X")
    assert match.is_over
    assert match.undo()
    assert not match.is_over
