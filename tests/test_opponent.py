import random
import time
from functools import cache, partial
from itertools import count
from statistics import median

import pytest

import reference
from helpers import interrupt, random_position
from naughts import (
    Outcome,
    Position,
    analyse,
    best_move,
    evaluate,
    review,
    simulate,
    solve,
)
from naughts._backend import kernels
from naughts._pure.solver.proof_search import ProofSearch
from naughts._pure.solver.proofs import Proof
from naughts._shared.limit import UNLIMITED, Limit
from naughts._shared.stopping import Stop, Stopped
from naughts.opponent import new_searcher
from naughts.strategies import Chooser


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
@pytest.mark.parametrize("budget", [{"seconds": 0}, {"nodes": 10}], ids=str)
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
    assert best_move(gomoku(THREE, CORNERS[:3]), nodes=2000, seed=1) in ends
    assert best_move(gomoku(THREE, CORNERS[:2]), nodes=2000, seed=1) in ends


def test_it_proves_its_move_when_that_fits(backend):
    position = Position.parse("X---/-O--/----/----", k=4)
    assert Chooser(seconds=60).hint(position).winner == "D"


def test_a_hint_proves_short_games_on_any_grid(backend):
    def hint(position):
        return evaluate(position, nodes=10, seed=1)[0]

    assert hint(gomoku(THREE, CORNERS[:3])).winner == "X"
    assert hint(gomoku(THREE, CORNERS[:2])).winner is None
    two_threes = [*THREE, (2, 6), (2, 7), (2, 8)]
    assert hint(gomoku(two_threes, [*CORNERS, (14, 7)])).winner == "X"


# X's cells, O's cells, and the moves that win: by fours in 9 moves, and by threes in
# 13, 13 and 17. The Rapfi engine found the wins by threes.
FORCED_WINS = [
    (
        [81, 83, 84, 101, 111, 116, 125, 127, 128, 140, 160, 171],
        [99, 112, 113, 114, 115, 126, 131, 139, 143, 145, 155],
        {82, 147},
    ),
    (
        [115, 139, 140, 155, 156],
        [99, 124, 128, 141, 157],
        {187, 123, 125},
    ),
    (
        [96, 98, 125, 128, 129, 139, 140, 154, 156, 185],
        [115, 123, 124, 126, 127, 141, 143, 155, 157, 171],
        {113},
    ),
    (
        [66, 115, 127, 130, 144, 145],
        [100, 125, 126, 128, 129, 143],
        {160, 158, 175},
    ),
]  # fmt: skip


@pytest.mark.compiled
@pytest.mark.parametrize(("xs", "os", "wins"), FORCED_WINS)
def test_it_finds_a_long_win_and_carries_it_out(xs, os, wins):
    position = gomoku(*([divmod(cell, 15) for cell in cells] for cells in (xs, os)))
    winner = position.to_move
    assert best_move(position, nodes=100_000, seed=1) in wins
    while position.winner() == "-":
        position = position.play(best_move(position, nodes=100_000, seed=1))
    assert position.winner() == winner


@pytest.mark.compiled
def test_more_nodes_play_better():
    lead = 0
    for game in range(12):
        position, side = random_position(15, 15, 5, moves=2), "XO"[game % 2]
        while position.winner() == "-":
            nodes = 5000 if position.to_move == side else 10
            position = position.play(best_move(position, nodes=nodes, seed=game))
        lead += {side: 1, "D": 0}.get(position.winner(), -1)
    assert lead >= 4


@pytest.mark.compiled
@pytest.mark.parametrize("k", [3, 4, 6, 7, 8, 12])
def test_it_builds_a_line_of_any_length(k):
    tally = simulate(5, Position.empty(30, k=k), o="hard", seed=1)
    assert tally.o_wins == 5
    assert median(tally.lengths.elements()) <= 3 * k  # Luck may block a line or two.


@pytest.mark.parametrize(
    ("position", "moves"),
    [
        (Position.parse("---/-X-/---"), {0, 2, 6, 8}),
        (Position.parse("XX-/XOO/-O-"), {2, 6}),
        (Position.empty(15, k=5), {112}),
        (Position.empty(10, 11, k=7), {49, 60}),
        (Position.empty(6, k=5), {14, 15, 20, 21}),
        (gomoku(THREE, CORNERS[:3]), {110, 114}),
    ],
    ids=range(6),
)
def test_the_seed_decides_among_equal_moves(backend, position, moves):
    assert {best_move(position, nodes=50, seed=seed) for seed in range(25)} == moves


@pytest.mark.compiled
def test_the_search_favours_no_direction():
    position = Position.empty(15, k=5).play(112)
    moves = {best_move(position, nodes=1000, seed=seed) for seed in range(100)}
    assert moves >= {96, 98, 126, 128}


@pytest.mark.parametrize(
    "shape",
    [(5, 5, 3), (5, 5, 4), (6, 7, 4), (3, 21, 4), (8, 8, 5), (7, 9, 6)],
    ids=str,
)
def test_short_games_are_the_solvers(backend, shape):
    """The two searches share no code, and test_solver holds that one to the rules."""
    seen = set()
    for moves in range(
        1, shape[0] * shape[1] * 2 // 3, 1 if backend == "cython" else 9
    ):
        position = random_position(*shape, moves)
        search = ProofSearch(position, UNLIMITED)
        cells, lengths = position.open_slots(), {}
        for cell in cells:
            if position.play(cell).winner() != "-":
                lengths[cell] = 1
                continue
            proof = Proof(position.play(cell), search)
            proof.find_length(10**9, up_to=5)
            if proof.moves_left:
                lengths[cell] = proof.moves_left + 1
        assert kernels.engine.short_games(position, cells, UNLIMITED) == lengths

        move, length, _ = new_searcher(9).find_move(position, moves, Limit(nodes=20))
        wins = [n for n in lengths.values() if n % 2]
        if wins or len(lengths) == len(cells):
            assert lengths[move] == length == min(wins, default=max(lengths.values()))
        else:
            assert (move in lengths, length) == (False, 0)
        seen.update(lengths.values())
    assert max(seen) > 2 if backend == "cython" else seen


def test_analyse_sees_short_games_on_a_large_grid(backend):
    found = analyse(gomoku(THREE, CORNERS[:2]), timeout=60)
    assert found.pop(110) == found.pop(114) == Outcome(None, None)
    assert set(found.values()) == {Outcome("X", 4)}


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
            assert kernels.core.winning_moves(position, mark) == naive


@pytest.mark.compiled
@pytest.mark.parametrize(
    "shape", [*SHAPES, (12, 12, 6), (64, 64, 5), (3, 64, 40), (64, 64, 64)], ids=str
)
def test_backends_agree(on_both, shape):
    def answers():
        return (
            kernels.core.busiest_cells(position),
            best_move(position, seconds=0, nodes=nodes, seed=seed),
        )

    nodes = 30 if shape[0] == 64 else 600
    for moves in (0, 5, min(shape[0] * shape[1] // 2, 60)):
        position, seed = random_position(*shape, moves), random.getrandbits(64)
        pure, compiled = on_both(answers)
        assert pure == compiled


@pytest.mark.compiled
@pytest.mark.slow
def test_backends_agree_through_a_close_game(on_both):
    position = Position.empty(15, k=5).play(112)
    for seed in range(16):
        pure, compiled = on_both(partial(best_move, position, nodes=700, seed=seed))
        assert pure == compiled
        position = position.play(pure)


def test_the_mirror_stops_by_a_clock_that_ticks_at_every_node(use_kernels, monkeypatch):
    use_kernels("python")
    monkeypatch.setattr("time.monotonic", clock := count().__next__)
    best_move(Position.empty(20, k=5).play(210), seconds=300)
    assert 280 < clock() <= 300


def test_it_stops_by_the_clock(backend):
    """Nothing else would end this search. Other work cannot stretch its CPU time."""
    start, cpu = time.perf_counter(), time.thread_time()
    best_move(Position.empty(20, k=5).play(210), seconds=0.3)
    assert time.perf_counter() - start > 0.25
    assert time.thread_time() - cpu < 1


def test_a_timed_search_ends_on_the_largest_grid(backend):
    position = random_position(64, 64, 6, moves=100)
    assert best_move(position, seconds=0.01) in position.open_slots()


def test_it_leaves_random_alone():
    state = random.getstate()
    best_move(Position.empty(9, k=5).play(40), nodes=100)
    assert random.getstate() == state


def test_ctrl_c():
    interrupt("naughts.best_move(naughts.Position.empty(64, k=6).play(99), seconds=99)")


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"position": Position.parse("XXX/OO-/---")}, ValueError, "over"),
        ({"position": "---------"}, TypeError, "must be a Position"),
        ({"position": None}, TypeError, "must be a Position"),
        ({"seconds": -1}, ValueError, "seconds"),
        ({"seconds": float("inf")}, ValueError, "seconds"),
        ({"seconds": None}, TypeError, "seconds"),
        ({"nodes": 0}, ValueError, "nodes"),
        ({"seed": 1.5}, TypeError, "seed"),
    ],
)
def test_bad_arguments(arguments, error, cause):
    with pytest.raises(error, match=cause):
        best_move(**{"position": Position.empty()} | arguments)


@pytest.mark.parametrize(
    "search",
    [
        partial(best_move, Position.empty(15, k=5).play(112).play(113), seconds=1e6),
        partial(solve, Position.empty(8, k=5)),
        partial(review, range(64), Position.empty(8, 64, k=64), nodes=1),
    ],
    ids=["engine", "solver", "many short searches"],
)
def test_another_thread_can_stop_a_search(backend, search):
    (stop := Stop()).set()
    with pytest.raises(Stopped):
        stop.run(search)
    assert solve(Position.parse("XX-/OO-/---")).move == 2
