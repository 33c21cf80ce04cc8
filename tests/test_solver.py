from dataclasses import astuple
from itertools import count, product

import numpy as np
import pytest

import reference
from helpers import interrupt, random_position
from naughts import Outcome, Position, Solution, analyse, best_move, solve
from naughts._backend import kernels
from naughts._pure.solver.proofs import Proof
from naughts._shared.limit import Limit
from naughts.strategies import Chooser

compiled = pytest.mark.compiled


def assert_solved(position):
    marks, solution = position.marks, solve(position)
    if position.winner() != "-":
        assert (solution, analyse(position)) == (Solution(position.winner(), None), {})
        return
    naive = reference.outcomes(marks, position.rows, position.cols, position.k)
    assert analyse(position) == {cell: Outcome(*naive[cell]) for cell in naive}
    assert solution.move in reference.best_moves(marks, naive)
    assert solution.winner == naive[solution.move][0]


def test_every_3x3_position(backend):
    assert len(reference.reachable()) == 5_478
    for marks in reference.reachable():
        assert_solved(Position.parse(marks))


SHAPES = [(3, 4, 3), (4, 4, 4), (3, 7, 4), (5, 5, 4), (6, 5, 5), (8, 8, 6), (3, 21, 5)]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_late_positions_of_larger_grids(backend, shape):
    for open_cells in (1, 3, 4, 5, 6, 6, 7, 7):
        assert_solved(random_position(*shape, moves=shape[0] * shape[1] - open_cells))


@compiled
@pytest.mark.slow
@pytest.mark.parametrize("shape", [(4, 4, 4), (4, 5, 4), (3, 7, 4), (5, 5, 4)], ids=str)
def test_quiet_positions_where_the_pruning_does_the_work(shape):
    solved = 0
    while solved < 25:
        position = random_position(*shape, moves=shape[0] * shape[1] - 9 - solved % 2)
        if not any(kernels.core.winning_moves(position, m) for m in "XO"):
            assert_solved(position)
            reference.outcomes.cache_clear()
            solved += 1


QUICK_WINS = [(5, 6), (5, 7), (5, 8), (6, 6), (6, 7), (6, 8), (7, 7), (8, 8)]


@pytest.mark.parametrize(
    ("rows", "cols", "k", "result"),
    [
        (3, 3, 3, "D"),
        (4, 4, 4, "D"),
        (6, 6, 5, "D"),
        (3, 4, 3, "X"),
        (4, 4, 3, "X"),
        pytest.param(5, 5, 4, "D", marks=compiled),
        *(pytest.param(*grid, 4, "X", marks=compiled) for grid in QUICK_WINS),
        *(pytest.param(4, cols, 4, "D", marks=compiled) for cols in (5, 6, 7, 8)),
        pytest.param(7, 7, 5, "D", marks=compiled),
        pytest.param(7, 8, 5, "D", marks=compiled),
        pytest.param(4, 9, 4, "X", marks=[compiled, pytest.mark.slow]),
        pytest.param(8, 8, 5, "D", marks=[compiled, pytest.mark.slow]),
    ],
)
def test_known_values_hold_through_a_whole_game(rows, cols, k, result):
    position = Position.empty(rows, cols, k=k)
    while position.winner() == "-":
        solution = solve(position)
        assert solution.winner == result
        position = position.play(solution.move)
    assert position.winner() == result


@compiled
@pytest.mark.parametrize("shape", [*SHAPES, (8, 8, 3), (3, 21, 21)], ids=str)
def test_backends_agree_to_the_node(on_both, shape):
    def answers():
        return [
            kernels.solver.solve(position, key, Limit(nodes=nodes))
            for key, nodes in product((None, moves), (1, 2, 3, 5, 8, 16, 32, 64))
        ]

    for moves in range(0, shape[0] * shape[1], shape[0] + 2):
        position = random_position(*shape, moves)
        pure, compiled = on_both(answers)
        assert pure == compiled


@pytest.mark.parametrize(
    "seconds", [np.float16(50), np.float32(50), np.int8(50), np.float32("inf"), 10**400]
)
def test_any_kind_of_number_is_a_timeout(seconds):
    assert solve(timeout=seconds) == solve()
    assert analyse(timeout=seconds) == analyse()


def test_the_clock_and_the_nodes_run_out_differently(backend):
    position = Position.empty(8, k=5)
    assert kernels.solver.solve(position, None, Limit(nodes=10)) is None
    with pytest.raises(TimeoutError):
        kernels.solver.solve(position, None, Limit(0, 10))


@pytest.mark.parametrize(
    ("text", "k", "moves"),
    [
        ("O-----O/-------/-------/-------/-------/-------/--XX---", 4, {43, 46}),
        ("O---O/-----/-----/-----/-XX--", 4, {23}),
        ("-O--/----/-X--", 3, {10}),
    ],
)
def test_the_quickest_win_is_taken(backend, text, k, moves):
    position = Position.parse(text, k=k)
    assert solve(position) in {Solution("X", move) for move in moves}
    assert {best_move(position, nodes=10, seed=s) for s in range(12)} == moves
    hint = Chooser().hint(position)
    assert (hint.move in moves, hint.winner) == (True, "X")


@compiled
def test_analyse_agrees_with_itself_a_move_later():
    """On grids beyond the naive search, where pairs and weights do the pruning."""
    for shape, moves in product(
        [(4, 5, 4), (5, 5, 4), (4, 6, 4), (5, 5, 3)], [5, 8, 9]
    ):
        position = random_position(*shape, moves)
        for cell, outcome in analyse(position).items():
            if (after := position.play(cell)).winner() == "-":
                replies = {c: astuple(o) for c, o in analyse(after).items()}
                winner, left = replies[reference.best_moves(after.marks, replies)[0]]
                assert outcome == Outcome(winner, left and left + 1)


def test_analyse_out_of_time_never_guesses(use_kernels, monkeypatch):
    use_kernels("python")
    position = Position.parse("-O--/-X--/----")
    truth, stages = analyse(position), set()
    for timeout in range(0, 400, 7):
        clock = count().__next__
        monkeypatch.setattr("time.monotonic", clock)
        found = analyse(position, timeout=timeout)
        assert list(found) == position.open_slots()
        for cell, outcome in found.items():
            assert outcome.winner in (None, truth[cell].winner)
            assert outcome.moves_left in (None, truth[cell].moves_left)
        stages.add(sum(outcome.winner is not None for outcome in found.values()))
    assert len(stages) > 3


def test_analyse_settles_results_before_lengths(use_kernels, monkeypatch):
    use_kernels("python")

    def out_of_time_for_long_games(proof, nodes, up_to=64):
        if up_to > 6 and proof.winner:
            raise TimeoutError

    monkeypatch.setattr(Proof, "find_length", out_of_time_for_long_games)
    found = analyse(Position.parse("X--/---/---"), timeout=60)
    assert found == dict.fromkeys(found, Outcome("X", None)) | {4: Outcome("D", None)}


def test_no_time_at_all_means_no_search(backend):
    with pytest.raises(TimeoutError, match="0 seconds"):
        solve(Position.parse("XX-/OO-/---"), timeout=0)
    assert solve(Position.parse("XXX/OO-/---"), timeout=0) == Solution("X", None)
    for size in (3, 9):
        position = Position.empty(size).play(0).play(size).play(1).play(size + 1)
        unsettled = dict.fromkeys(position.open_slots(), Outcome(None, None))
        assert analyse(position, timeout=0) == unsettled | {2: Outcome("X", 1)}


def test_analyse_needs_a_timeout_on_a_large_grid():
    with pytest.raises(ValueError, match="not 81; give a timeout"):
        analyse(Position.empty(9))


def test_a_lost_side_still_blocks(backend):
    assert solve(Position.parse("XX-/O--/---")) == Solution("X", 2)


def test_a_side_that_cannot_stop_every_fork_still_plays_near_them(backend):
    position = Position.parse("------/----X-/-O----/--X-X-/------/--O---", k=4)
    assert solve(position).move in {15, 16, 21}


def test_the_default_position():
    assert solve() == solve(Position.empty(3))
    assert analyse() == dict.fromkeys(range(9), Outcome("D", None))


def test_timeout(backend):
    with pytest.raises(TimeoutError, match=r"0\.05 seconds"):
        solve(Position.empty(8, k=5), timeout=0.05)


@pytest.mark.parametrize("function", ["solve", "analyse"])
def test_ctrl_c(function):
    interrupt(f"naughts.{function}(naughts.Position.empty(4, 16, k=4))")


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"position": Position.empty(5, 13)}, ValueError, "up to 64 cells, not 65"),
        ({"position": "---------"}, TypeError, "must be a Position"),
        ({"timeout": -1}, ValueError, "timeout"),
        ({"timeout": float("nan")}, ValueError, "timeout"),
        ({"timeout": "1"}, TypeError, "timeout"),
    ],
)
@pytest.mark.parametrize("function", [solve, analyse])
def test_bad_arguments(function, arguments, error, cause):
    with pytest.raises(error, match=cause):
        function(**arguments)
