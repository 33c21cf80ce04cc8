import itertools
import random

import numpy as np
import pytest

import reference
from naughts import Position, evaluate, review
from naughts.position import positions_along

GOMOKU = Position.empty(15, k=5)
OPENING = [112, 126, 128, 96, 157, 97, 189]  # Its last move lets O win by force.


def random_game(position):
    moves = []
    while position.winner() == "-":
        moves.append(random.choice(position.open_slots()))
        position = position.play(moves[-1])
    return moves, position.winner()


@pytest.mark.parametrize("text", ["---/---/---", "X---/-O--/---X"])
def test_it_is_exact_on_small_grids(backend, reached, text):
    start = Position.parse(text)
    for _ in range(40 if backend == "cython" else 6):
        (moves, result), last_blunder = random_game(start), None
        remarks = review(moves, start, seconds=0)
        assert [remark.move for remark in remarks] == moves
        for position, remark in zip(
            positions_along(start, moves), remarks, strict=False
        ):
            naive = reference.outcomes(position.marks, start.rows, start.cols, 3)
            best, scores = reference.best_moves(position.marks, naive), {"D": 0.5}
            scores |= {position.to_move: 1}
            assert remark.best in best
            assert remark.chance == scores.get(naive[remark.move][0], 0)
            assert remark.best_chance == scores.get(naive[remark.best][0], 0)
            worse = "blunder" if remark.chance < remark.best_chance else "good"
            assert remark.verdict == ("best" if remark.move in best else worse)
            reached(remark.verdict == "blunder")
            if remark.verdict == "blunder" and result not in ("D", position.to_move):
                last_blunder = remark
        turning = [remark for remark in remarks if remark.is_turning_point]
        assert turning == ([last_blunder] if last_blunder else [])


@pytest.mark.compiled
def test_a_later_proof_helps_the_earlier_positions():
    lost = positions_along(GOMOKU, OPENING)[-1]
    [win] = evaluate(lost, nodes=200_000, seed=1)
    remarks = review(moves := [*OPENING, *win.line], GOMOKU, nodes=600)
    alone = [
        evaluate(p, nodes=600, seed=1) for p in positions_along(GOMOKU, moves[:-1])
    ]
    proofs = sum(best.chance in (0, 1) for [best] in alone)
    assert sum(remark.best_chance in (0, 1) for remark in remarks) > proofs + 1
    [turning] = (remark for remark in remarks if remark.is_turning_point)
    assert (turning.move, turning.verdict) == (OPENING[-1], "blunder")
    assert all(0 <= remark.chance <= remark.best_chance <= 1 for remark in remarks)


def test_to_miss_a_win_on_a_large_grid_is_a_blunder(backend):
    moves = [39, 0, 40, 8, 41, 72, 80, 38]  # X has an open three, and plays elsewhere.
    missed = review(moves, Position.empty(9, k=5), nodes=20)[6]
    assert (missed.verdict, missed.best_chance) == ("blunder", 1)
    assert missed.best in (38, 42)


def test_a_game_that_was_left_has_a_turning_point_once_it_is_lost():
    assert [remark.is_turning_point for remark in review([4, 1])] == [False, True]
    assert not any(remark.is_turning_point for remark in review([4, 0]))
    assert review([]) == []


@pytest.mark.compiled
def test_backends_agree(on_both):
    moves, start = [40, 31, 41, 39, 47, 50, 0], Position.empty(9, k=5)
    pure, compiled = on_both(lambda: review(moves, start, nodes=40))
    assert pure == compiled


def test_moves_may_be_any_integers():
    remarks = review(np.array([4, 1], np.int16))
    assert remarks == review(iter([4, 1]))
    assert type(remarks[0].move) is int


@pytest.mark.parametrize(
    ("moves", "error", "cause"),
    [
        ([4, 4], ValueError, "move 2 cannot be played"),
        ([9], ValueError, "move 1 cannot be played"),
        (itertools.count(), ValueError, "move 8 cannot be played: the game is over"),
        ([4, "a1"], TypeError, "move 2 cannot be played"),
        ("b2 a1", TypeError, "a list of cells"),
        (None, TypeError, "a list of cells"),
    ],
    ids=range(6),
)
def test_bad_moves(moves, error, cause):
    with pytest.raises(error, match=cause):
        review(moves)
