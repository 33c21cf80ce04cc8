"""The compiled class under Position, and its mirror."""

import inspect
import random
from collections import Counter
from importlib import import_module

import numpy as np
import pytest

import reference
from helpers import SHAPES, outcome, random_position, twin_of
from naughts import Position
from naughts._pure.core.position import Position as Mirror


@pytest.fixture
def twin(backend):
    return twin_of("core", backend).Position


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_games_follow_the_naive_rules(twin, shape):
    cells = shape[0] * shape[1]
    for _ in range(max(1, 600 // cells)):
        marks = "-" * cells
        position = twin(marks, *shape)
        while position.winner() == "-":
            children = reference.children(marks)
            assert position.open_slots() == list(children)
            cell = random.choice(list(children))
            assert position.to_move == children[cell][cell]
            before, position, marks = position, position.play(cell), children[cell]
            assert (position.marks, before.marks[cell]) == (marks, "-")
            assert position.winner() == reference.winner(marks, *shape)
        assert (position.rows, position.cols, position.k) == shape
        assert {position, twin(marks, *shape)} == {position} != {before}


def test_marks_that_play_cannot_reach_are_judged_too(twin, reached):
    for _ in range(400):
        shape, pool = (
            random.choice(SHAPES[:6]),
            random.choice(["XO-", "X---", "OO---X"]),
        )
        position = twin("".join(random.choices(pool, k=shape[0] * shape[1])), *shape)
        assert position.winner() == reference.winner(position.marks, *shape)
        reached(position.winner() == "-")
        if position.winner() == "-":
            after = position.play(random.choice(position.open_slots()))
            assert after.winner() == reference.winner(after.marks, *shape)
            assert after.to_move == twin(after.marks, *shape).to_move


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_every_rotation_and_reflection_has_one_canonical_position(twin, shape):
    position = random_position(*shape, moves=7)
    grid = np.array(list(position.marks)).reshape(shape[:2])
    images = [np.rot90(g, turns) for g in (grid, grid.T) for turns in range(4)]
    alike = {"".join(image.flat) for image in images if image.shape == grid.shape}
    for marks in alike:
        canonical, expected = twin(marks, *shape).canonical(), twin(max(alike), *shape)
        assert canonical == expected
        assert canonical.play(cell := expected.open_slots()[0]) == expected.play(cell)


def test_3x3_has_765_canonical_positions(twin):
    found = {twin(marks, 3, 3, 3).canonical() for marks in reference.reachable()}
    assert Counter(p.winner() for p in found) == {"-": 627, "X": 91, "O": 44, "D": 3}


def test_the_largest_grid(twin):
    position = twin("X" * 63 + "-" + "O" * 63 + "-" * 3969, 64, 64, 64)
    assert position.open_slots() == [63, *range(127, 4096)]
    assert [position.play(cell).winner() for cell in (63, 4095)] == ["X", "-"]


def test_equality_needs_the_same_shape(twin):
    shapes = [(3, 4, 3), (4, 3, 3), (3, 4, 4)]
    assert len({twin("-" * 12, *shape) for shape in shapes * 2}) == 3
    assert twin("-" * 9, 3, 3, 3) != "-" * 9


@pytest.mark.compiled
@pytest.mark.parametrize("marks", ["----X----", "XXXOO----", "XOXXOOOXX"])
def test_the_twins_take_and_refuse_the_same_cells(marks):
    class Index:
        def __index__(self):
            return 8

    def after(twin, cell):
        return twin(marks, 3, 3, 3).play(cell=cell).marks

    compiled = import_module("naughts._native.core").Position
    for cell in (0, 4, 8, 9, -1, 2**32, 2**64, 10**5000, True, Index(), 1.0, "1", None):
        assert outcome(after, compiled, cell) == outcome(after, Mirror, cell)


@pytest.mark.compiled
def test_the_twins_look_alike():
    compiled = import_module("naughts._native.core").Position
    assert Position.__bases__ == (compiled,)
    names = [[n for n in dir(twin) if n[0] != "_"] for twin in (compiled, Mirror)]
    assert names[0] == names[1]
    for name in names[0]:
        ours, mirrored = getattr(compiled, name), getattr(Mirror, name)
        assert inspect.getdoc(ours) == inspect.getdoc(mirrored)
        if callable(mirrored):
            parameters = [
                list(inspect.signature(f).parameters) for f in (ours, mirrored)
            ]
            assert parameters[0] == parameters[1]


@pytest.mark.compiled
def test_a_position_that_was_never_filled_does_not_crash():
    hollow = Position.__new__(Position)
    assert (hollow.marks, hollow.open_slots(), hollow.winner()) == ("", [], None)
    with pytest.raises(ValueError, match="a cell on this grid"):
        hollow.play(0)
