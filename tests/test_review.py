import itertools
import random

import numpy as np
import pytest

import reference
from naughts import Position, evaluate, review, sample_games, solve
from naughts._shared.limit import Limit
from naughts._terminal.move_lists import parse_match
from naughts.opponent import Ranking, _remarks, judged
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
    moves = [39, 30, 40, 31, 41, 49, 80, 38]  # X leaves an open three, to be blocked.
    missed = review(moves, Position.empty(9, k=5), nodes=20)[6]
    assert (missed.verdict, missed.best_chance) == ("blunder", 1)
    assert missed.best in (38, 42)


def assert_consistent(remarks):
    for remark, reply in itertools.pairwise(remarks):
        assert remark.chance + reply.best_chance == pytest.approx(1)
    for remark in remarks:
        assert 0 <= remark.chance <= remark.best_chance <= 1
        assert remark.verdict != "best" or remark.chance == remark.best_chance


@pytest.mark.compiled
@pytest.mark.parametrize(
    "effort", [{"nodes": 1}, {"nodes": 300}, {"seconds": 0}], ids=str
)
@pytest.mark.parametrize(
    "shape", [(6, 6, 4), (7, 7, 5), (9, 9, 5), (15, 15, 5)], ids=str
)
def test_a_move_is_worth_what_the_best_reply_leaves(shape, effort):
    start = Position.empty(*shape[:2], k=shape[2])
    for game, moves in enumerate(sample_games(6, start, x=5, o=6, seed=1).moves):
        moves = moves[moves >= 0]
        assert_consistent(review(moves[: len(moves) - game], start, **effort))


@pytest.mark.compiled
def test_no_proof_is_dropped_to_make_them_agree(monkeypatch, reached):
    def noting(position, *arguments, **settings):
        found[position] = advise(position, *arguments, **settings)
        return found[position]

    advise = _remarks.advise
    monkeypatch.setattr(_remarks, "advise", noting)
    for moves in sample_games(12, GOMOKU, x=8, o=7, seed=1).moves:
        found = {}
        for turn in _remarks.judged(GOMOKU, moves[moves >= 0], Limit(nodes=200)):
            if winner := found[turn.position].winner:
                assert turn.best.winner == winner
            reached(winner)


@pytest.mark.compiled
def test_its_proofs_are_the_solvers(reached):
    start = Position.empty(5, k=4)
    for moves in sample_games(20, start, x=3, o=3, seed=1).moves:
        for turn in _remarks.judged(start, moves[moves >= 0], Limit(nodes=3)):
            if winner := turn.played.winner:
                assert solve(turn.position.play(turn.played.move)).winner == winner
            reached(winner)


@pytest.mark.compiled
def test_a_win_that_is_not_yet_proved_has_not_been_given_away():
    start = Position.empty(8, k=4)
    moves = parse_match("f4 e5 f5 f6 d4 g7 h8 e4 e6 d7 g4 h3 d5", start).moves
    assert solve(positions_along(start, moves)[-1]).winner == "X"
    assert review(moves, start, nodes=10_000)[-1].verdict == "good"


@pytest.mark.compiled
@pytest.mark.slow
def test_a_proof_corrects_the_later_moves():
    game = (
        "h8 i9 i7 g9 j7 k7 j8 i8 h6 g5 j9 j6 j10 j11 l10 k9 i10 k10 k8 l7 l9 i6 l12 l11"
        " h5 h4 i5 g7 g6 i4 j5 e7 d8 f8 h10 h11 k11 f6 i3 f7 f10 g10 g11 f5"
    )
    remarks = review(parse_match(game, GOMOKU).moves, GOMOKU, nodes=10**6)
    assert_consistent(remarks)
    assert [remark.best_chance for remark in remarks[20:23]] == [1, 0, 1]
    assert remarks[22].verdict == "blunder"
    assert [remarks[22].best] == parse_match("h11", GOMOKU).moves


@pytest.mark.compiled
def test_the_turning_point_comes_before_a_win_that_a_hint_proves():
    game = "h8 g7 h6 h10 i6 j6 i8 j8 h5 h7 j7 i9 g4 f3 k8"
    remarks = review(parse_match(game, GOMOKU).moves, GOMOKU, nodes=10_000)
    [turning] = (remark for remark in remarks if remark.is_turning_point)
    assert (remarks.index(turning) + 1, turning.chance) == (4, 0)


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


def test_a_row_of_sample_games_needs_no_trimming():
    start = Position.parse("X--/---/---")
    for row in sample_games(20, start, seed=1).moves:
        assert review(row, start) == review(row[row >= 0], start)


@pytest.mark.parametrize(
    "moves", [[4, -1], [0, 3, -1, 1, 4, 2], [0, 3, 1, 4, 2, -1, 5], [0, 3, 1, 4, 2, -2]]
)
def test_but_minus_one_is_padding_only_after_the_end(moves):
    with pytest.raises(ValueError, match="cannot be played"):
        review(moves)


@pytest.mark.compiled  # The mirror would take 20 s.
def test_a_line_follows_the_reviews_proofs_where_the_table_has_lost_them():
    """Searched afresh, O's win after X's i10 takes longer than the game showed."""
    text = "h8 g8 g9 i7 i9 g7 j9 h9 h7 g6 h6 f7 h5 h4 i10 g4 g5 e6 f5 d5"
    match = parse_match(text, GOMOKU)
    positions = positions_along(match.start, match.moves)
    turns = judged(positions[14], match.moves[14:], Limit(nodes=2000))
    played = turns[0].played
    line = list(Ranking(positions[14], Limit(nodes=2000), 0).line(played, turns))
    assert line[:2] == match.moves[14:16]
    assert len(line) <= played.moves_left
    assert positions_along(positions[14], line)[-1].winner() == "O"
