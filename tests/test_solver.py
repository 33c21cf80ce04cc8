import pytest

import reference
from helpers import interrupt, python, random_position
from naughts import Position, Solution, _backend, solve, solver

compiled = pytest.mark.compiled


def assert_solved(position):
    shape, marks = (position.rows, position.cols, position.k), position.marks
    solution = solve(position)
    assert solution.winner == reference.minimax(marks, *shape)
    if position.winner() != "-":
        assert solution.move is None
        return
    children = reference.children(marks)
    assert reference.minimax(children[solution.move], *shape) == solution.winner
    wins = [c for c in children if reference.winner(children[c], *shape) in "XO"]
    assert not wins or solution.move in wins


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
        if not any(_backend.tactics.winning_moves(position, m) for m in "XO"):
            assert_solved(position)
            reference.minimax.cache_clear()
            solved += 1


@pytest.mark.parametrize(
    ("rows", "cols", "k", "result"),
    [
        (3, 3, 3, "D"),
        (4, 4, 4, "D"),
        (6, 6, 5, "D"),
        (3, 4, 3, "X"),
        (4, 4, 3, "X"),
        pytest.param(5, 5, 4, "D", marks=compiled),
        pytest.param(5, 6, 4, "X", marks=compiled),
        pytest.param(6, 6, 4, "X", marks=compiled),
        pytest.param(7, 7, 5, "D", marks=[compiled, pytest.mark.slow]),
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
        for max_nodes in (1, 2, 4, 8, 16, 32, 64, 128):
            try:
                yield solver.prove(position, max_nodes, float("inf"))
            except TimeoutError:
                yield None

    for moves in range(0, shape[0] * shape[1], shape[0] + 2):
        position = random_position(*shape, moves)
        pure, compiled = on_both(lambda: list(answers()))
        assert pure == compiled


def test_a_lost_side_still_blocks(backend):
    assert solve(Position.parse("XX-/O--/---")) == Solution("X", 2)


def test_the_default_position():
    assert solve() == solve(Position.empty(3))


def test_timeout(backend):
    with pytest.raises(TimeoutError, match=r"0\.05 seconds"):
        solve(Position.empty(8, k=5), timeout=0.05)


def test_ctrl_c():
    interrupt("naughts.solve(naughts.Position.empty(8, k=5))")


@compiled
@pytest.mark.slow
def test_memory_is_bounded():
    script = (
        "import resource, naughts\n"
        "try: naughts.solve(naughts.Position.empty(8, k=5), timeout=45)\n"
        "except TimeoutError: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    assert int(python("-c", script).stdout) < 500_000


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"position": Position.empty(5, 13)}, ValueError, "not 65; use best_move"),
        ({"position": "---------"}, TypeError, "must be a Position"),
        ({"timeout": -1}, ValueError, "timeout"),
        ({"timeout": float("nan")}, ValueError, "timeout"),
        ({"timeout": "1"}, TypeError, "timeout"),
    ],
)
def test_bad_arguments(arguments, error, cause):
    with pytest.raises(error, match=cause):
        solve(**arguments)
