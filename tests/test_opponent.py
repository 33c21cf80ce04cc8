import random
import time
from functools import cache

import pytest

import reference
from helpers import interrupt, random_position
from naughts import Position, _backend, best_move, solve
from naughts.position import other


def gomoku(xs, os, side=15):
    marks = ["-"] * side**2
    for mark, cells in (("X", xs), ("O", os)):
        for row, col in cells:
            marks[row * side + col] = mark
    return Position.parse("".join(marks), k=5)


CORNERS = [(0, 0), (0, 14), (14, 0), (14, 14)]
FOUR = [(7, 4), (7, 5), (7, 7), (7, 8)]
THREE = [(7, 6), (7, 7), (7, 8)]


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("budget", [{"seconds": 0}, {"playouts": 1}], ids=str)
def test_it_never_loses_on_3x3(backend, side, budget):
    @cache
    def results(position):
        if position.winner() != "-":
            return {position.winner()}
        if position.to_move == side:
            return results(position.play(best_move(position, **budget)))
        return set().union(*(results(position.play(c)) for c in position.open_slots()))

    assert results(Position.empty()) == {side, "D"}


def test_it_wins_before_it_blocks(backend):
    position = gomoku(FOUR, [(2, 2), (3, 3), (4, 4), (5, 5)])
    assert best_move(position, seconds=0) == 7 * 15 + 6


def test_it_blocks(backend):
    assert best_move(gomoku(FOUR, CORNERS[:3]), seconds=0) == 7 * 15 + 6


def test_it_sees_an_open_three(backend):
    ends = {7 * 15 + 5, 7 * 15 + 9}
    assert best_move(gomoku(THREE, CORNERS[:3]), playouts=200, seed=1) in ends
    assert best_move(gomoku(THREE, CORNERS[:2]), playouts=200, seed=1) in ends


def test_it_plays_the_solvers_move_when_that_fits(backend):
    position = Position.parse("X---/-O--/----/----", k=4)
    assert best_move(position, playouts=10_000) == solve(position).move


@pytest.mark.compiled
def test_the_tree_search_beats_its_own_first_choices():
    def first_choice(position):
        tactics = _backend.tactics
        urgent = tactics.winning_moves(position, position.to_move)
        urgent += tactics.winning_moves(position, other(position.to_move))
        return [*urgent, tactics.promising_moves(position, 1)[0][0]][0]

    lead = 0
    for game in range(8):
        position, side = random_position(11, 11, 5, moves=2), "XO"[game % 2]
        while position.winner() == "-":
            searching = position.to_move == side
            position = position.play(
                best_move(position, playouts=1000, seed=game)
                if searching
                else first_choice(position)
            )
        lead += {side: 1, "D": 0}.get(position.winner(), -1)
    assert lead >= 3


SHAPES = [(4, 4, 4), (7, 7, 5), (3, 30, 4), (30, 3, 6), (9, 9, 5), (12, 20, 7)]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_winning_moves_are_the_naive_ones(backend, reached, shape):
    cells = shape[0] * shape[1]
    for moves in (2, cells * 2 // 3, cells - 2):
        position = random_position(*shape, moves)
        marks = position.marks
        for mark in "XO":
            naive = [
                cell
                for cell in position.open_slots()
                if reference.winner(marks[:cell] + mark + marks[cell + 1 :], *shape)
                == mark
            ]
            reached(naive)
            assert _backend.tactics.winning_moves(position, mark) == naive


@pytest.mark.compiled
@pytest.mark.parametrize("shape", [*SHAPES, (64, 64, 5), (64, 64, 64)], ids=str)
def test_backends_agree(on_both, shape):
    def answers():
        tactics = _backend.tactics
        return (
            tactics.promising_moves(position, 5000),
            tactics.playout_points(position, seed, 2**40, playouts // 3),
            best_move(position, seconds=0, playouts=playouts, seed=seed),
        )

    playouts = 3 if shape[0] == 64 else 60
    for moves in (0, 5, min(shape[0] * shape[1] // 2, 60)):
        position, seed = random_position(*shape, moves), random.getrandbits(64)
        pure, compiled = on_both(answers)
        assert pure == compiled


def test_it_stops_by_the_clock(backend, monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks))
    best_move(Position.empty(20, k=5), seconds=30)
    assert 20 < next(ticks) <= 31


def test_it_leaves_random_alone():
    state = random.getstate()
    best_move(Position.empty(9, k=5), playouts=10)
    assert random.getstate() == state


def test_ctrl_c():
    interrupt("naughts.best_move(naughts.Position.empty(64, k=5), seconds=99)")


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"position": Position.parse("XXX/OO-/---")}, ValueError, "over"),
        ({"position": "---------"}, TypeError, "must be a Position"),
        ({"seconds": -1}, ValueError, "seconds"),
        ({"seconds": float("inf")}, ValueError, "seconds"),
        ({"seconds": None}, TypeError, "seconds"),
        ({"playouts": 0}, ValueError, "playouts"),
        ({"seed": 1.5}, TypeError, "seed"),
    ],
)
def test_bad_arguments(arguments, error, cause):
    with pytest.raises(error, match=cause):
        best_move(**{"position": Position.empty()} | arguments)
