"""rollouts, choose_moves and solutions, and their forms for one position."""

import pickle
import random
import re
from collections import Counter
from functools import cache, partial
from itertools import count, product

import numpy as np
import pytest

import reference
from helpers import (
    SHAPES,
    assert_near,
    first_cell,
    first_cells,
    interrupt,
    outcome,
    random_position,
)
from naughts import (
    Position,
    choose_move,
    choose_moves,
    rollout,
    rollouts,
    sample_games,
    simulate,
    solutions,
    solve,
    winners,
)
from naughts._backend import kernels
from naughts._shared.limit import Limit
from naughts.arrays import _solutions

LEVELS = ["random", "easy", "medium"]
SIX = Position.empty(6, k=4)
THE_THREE = [
    partial(rollouts, games=3, seed=1),
    partial(choose_moves, strategy="medium", seed=1),
    solutions,
]
each_function = pytest.mark.parametrize(
    "function", THE_THREE, ids=["rollouts", "choose_moves", "solutions"]
)
each_of_four = pytest.mark.parametrize("function", [*THE_THREE, winners], ids=range(4))


@cache
def every_position():
    return [Position.parse(marks) for marks in reference.reachable()]


def some_positions(rows, cols, k, number):
    cells = rows * cols
    return [
        random_position(rows, cols, k, random.randrange(cells)) for _ in range(number)
    ]


def chances(position, x, o):
    shape, found = (position.rows, position.cols, position.k), Counter()
    for (result, _), chance in reference.endings(position.marks, *shape, x, o).items():
        found[result] += chance
    return [found[result] for result in "XOD"]


def plain(result):
    parts = vars(result).values() if hasattr(result, "moves") else [result]
    return [part.tolist() for part in parts]


@pytest.mark.compiled
@pytest.mark.parametrize(("x", "o"), list(product(LEVELS, repeat=2)))
@pytest.mark.parametrize(
    ("copies", "games"), [(3000, 31), (200, 512), (1, 300_000)], ids=str
)
def test_rollouts_match_plain_recursion(x, o, copies, games):
    texts = "---/---/---", "-O-/-X-/---", "X--/---/---", "XO-/-X-/---", "XXX/OO-/---"
    positions = [Position.parse(text) for text in texts]
    boards = np.stack(positions).repeat(copies, axis=0)
    counts = rollouts(boards, games, x=x, o=o, seed=1)
    assert (counts.sum(axis=1) == games).all()
    totals = counts.reshape(len(texts), copies, 3).sum(axis=1)
    for position, found in zip(positions, totals, strict=True):
        for won, chance in zip(found, chances(position, x, o), strict=True):
            assert_near(won, copies * games, chance)


@pytest.mark.compiled
@pytest.mark.parametrize("games", [10, 100])
def test_equal_boards_get_games_of_their_own(games):
    wins = rollouts(np.zeros((20_000, 3, 3)), games, seed=1)[:, 0]
    assert wins.var() == pytest.approx(games * 737 * 523 / 1260**2, rel=0.05)
    assert abs(np.corrcoef(wins[1:], wins[:-1])[0, 1]) < 0.03


@pytest.mark.parametrize(
    ("x", "o"), [("random", "random"), ("medium", "easy"), (" Easy", "medium")]
)
def test_one_rollout_matches_it_too(backend, x, o):
    position = Position.parse("X--O/-OX-/O--X/X---", k=4)
    games = 300 if backend == "python" else 30_000
    results = Counter(rollout(position, x=x, o=o) for _ in range(games))
    expected = chances(position, x.strip().lower(), o)
    for result, chance in zip("XOD", expected, strict=True):
        assert_near(results[result], games, chance)


@pytest.mark.parametrize("x", ["random", "hard", first_cell, first_cells])
def test_random_seed_repeats_a_rollout(x):
    def results(seed):
        random.seed(seed)
        return [rollout(Position.empty(), x=x, o="medium") for _ in range(60)]

    assert results(1) == results(1) != results(2)
    assert rollout(Position.parse("XX-/OOO/X--"), x=x) == "O"


@pytest.mark.parametrize("x", ["hard", first_cell, first_cells])
def test_rollouts_take_any_strategy_with_either_side_to_move(backend, x):
    def by_hand(position):
        while position.winner() == "-":
            position = position.play(first_cell(position))
        return position.winner()

    positions = every_position()[::97]
    counts = rollouts(positions, 2, x=x, o=first_cells, seed=1)
    assert (counts.sum(axis=1) == 2).all()
    for position, row in zip(positions, counts.tolist(), strict=True):
        if x != "hard":
            assert row["XOD".index(by_hand(position))] == 2
        elif (best := solve(position).winner) != "O":
            assert row[0] == 2 if best == "X" else row[1] == 0


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_level_chooses_by_the_naive_rule(backend, shape, level):
    positions = some_positions(*shape, 6)
    moves = choose_moves(positions, level, k=shape[2])
    assert moves.dtype == np.int16
    for position, move in zip(positions, moves, strict=True):
        allowed = reference.choices(position.marks, *shape, level)
        assert {move, choose_move(position, level)} <= set(allowed)


@pytest.mark.parametrize("level", LEVELS)
def test_its_choices_are_equally_likely(backend, level):
    position = Position.parse("XX---/O-X--/--X-O/-----/O---" + "O-"[level == "medium"])
    cells = reference.choices(position.marks, 5, 5, 3, level)
    counts = Counter(choose_moves([position] * 900, level, seed=1).tolist())
    assert sorted(counts) == cells
    for cell in cells:
        assert_near(counts[cell], 900, 1 / len(cells))


@pytest.mark.parametrize(
    "strategy", [*LEVELS, "hard", "computer", first_cell, first_cells]
)
def test_one_move_is_the_first_of_many(strategy):
    over, position = Position.parse("XXX/OO-/---"), Position.parse("---/-X-/---")
    for seed in range(5):
        moves = choose_moves([over, position], strategy, seed=seed).tolist()
        assert moves == [-1, choose_move(position, strategy, seed=seed)]
    with pytest.raises(ValueError, match="the game is over"):
        choose_move(over, strategy)


def test_hard_is_perfect_on_3x3_and_varies():
    positions = [p for p in every_position()[::11] if p.winner() == "-"]
    for position, move in zip(positions, choose_moves(positions, "hard"), strict=True):
        naive = reference.outcomes(position.marks)
        assert move in reference.best_moves(position.marks, naive)
    replies = choose_moves([Position.parse("---/-X-/---")] * 60, "hard", seed=1)
    assert set(replies) == {0, 2, 6, 8}


def test_solutions_are_those_of_solve(backend):
    groups = [every_position()[:: 1 if backend == "cython" else 23]]
    if backend == "cython":
        groups += [some_positions(*s, 30) for s in [(4, 4, 3), (5, 5, 4), (6, 7, 4)]]
    for positions in groups:
        found = solutions(positions, k=positions[0].k)
        assert (found.winners.dtype, found.moves.dtype) == ("U1", np.int16)
        each = [solve(position) for position in positions]
        assert found.winners.tolist() == [one.winner for one in each]
        assert found.moves.tolist() == [-1 if s.move is None else s.move for s in each]
    assert pickle.loads(pickle.dumps(found)) == found != solutions([])


@pytest.mark.compiled
def test_so_are_those_that_need_a_later_round():
    empty = Position.empty(7, k=5)
    assert kernels.solver.solve(empty, None, _solutions.QUICK) is None
    for timeout in (None, 1e9):
        found = solutions([empty], k=5, timeout=timeout)
        assert plain(found) == [["D"], [solve(empty).move]]


def test_no_time_leaves_every_unfinished_board_open(backend):
    found = solutions([Position.empty(), Position.parse("XXX/OO-/---")], timeout=0)
    assert plain(found) == [["?", "X"], [-1, -1]]


@pytest.mark.parametrize("nodes", [40, 1], ids=["solved at once", "in its turn"])
def test_a_hard_board_keeps_no_easy_one_waiting(use_kernels, monkeypatch, nodes):
    use_kernels("python")
    clock = count().__next__  # It ticks at every node.
    monkeypatch.setattr("time.monotonic", clock)
    monkeypatch.setattr(_solutions, "QUICK", Limit(nodes=nodes))
    monkeypatch.setattr(_solutions, "_TURN", 100)
    easy = hard = Position.empty(8, k=5)
    for cell in (2, 56, 3, 63, 4, 39):
        easy = easy.play(cell)
    assert plain(solutions([hard, easy], k=5, timeout=500)) == [["?", "X"], [-1, 1]]


@pytest.mark.compiled
@pytest.mark.parametrize("shape", [*SHAPES, (64, 64, 3), (3, 64, 64)], ids=str)
def test_backends_and_instruction_sets_agree(everywhere, shape):
    positions, k = some_positions(*shape, 2), shape[2]

    def results():
        random.seed(1)
        for x, o in [("random", "random"), ("easy", "medium")]:
            yield rollout(positions[0], x=x, o=o), choose_move(positions[0], o, seed=1)
            yield choose_moves(positions, o, k=k, seed=1).tolist()
            for games in (2, 600) if shape[0] * shape[1] <= 64 else (2,):
                yield rollouts(positions, games, k=k, x=x, o=o, seed=1).tolist()

    pure, *compiled = everywhere(lambda: list(results()))
    assert all(found == pure for found in compiled)


@pytest.mark.parametrize(
    "call_on",
    [
        lambda boards: partial(rollouts, boards, 40, seed=1),
        lambda boards: partial(rollouts, boards[:3], 20_000, x="easy", seed=1),
        lambda boards: partial(rollouts, boards[:3], 9, x="hard", seed=1),
        lambda boards: partial(choose_moves, boards * 50, "random", seed=1),
        lambda boards: partial(choose_moves, boards[:40], "hard", seed=1),
        lambda boards: partial(solutions, boards),
        lambda boards: partial(winners, np.stack(boards * 20), k=4),
        lambda _: partial(sample_games, 9000, SIX, seed=1),
        lambda _: partial(sample_games, 3, SIX, x="hard", seed=1),
        lambda _: partial(sample_games, 5, SIX, x="hard", o=first_cells, seed=1),
        lambda _: partial(simulate, 5, SIX, x="hard", o=first_cells, seed=1),
    ],
)
@pytest.mark.compiled
def test_threads_are_limited_and_change_nothing(pace, threads_started, call_on):
    boards = [random_position(6, 6, 4, random.randrange(14, 30)) for _ in range(30)]
    call = call_on(boards * 50)
    pace(0.1)
    alone = call(threads=1)
    assert not threads_started
    assert np.all(call() == alone)
    assert threads_started


def test_a_users_function_is_called_in_no_other_thread(pace, threads_started):
    pace(0.1)
    choose_moves(np.zeros((9000, 3, 3)), first_cells), sample_games(9000, x=first_cells)
    rollouts(np.zeros((3, 3, 3)), 3000, o=first_cells)
    assert not threads_started


@each_function
@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        lambda b: (b % 3).astype(np.uint8),
        lambda b: (b % 3).astype(float).tolist(),
        lambda b: np.concatenate([b[:50] % 3, b[50:]]),
        lambda b: np.ma.masked_equal(b, 0),
        np.asfortranarray,
    ],
)
def test_every_form_of_the_boards_gives_the_same(function, form):
    boards = np.array([np.asarray(position) for position in every_position()[::50]])
    given = form(boards)
    before = np.array(given)
    assert plain(function(given)) == plain(function(boards))
    assert np.array_equal(given, before)


@each_of_four
@pytest.mark.parametrize("shape", [(9, 9), (6, 9), (16, 16), (25, 25), (3, 3)], ids=str)
@pytest.mark.parametrize(
    "form", [lambda p: p, np.asarray, lambda p: np.array(p).tolist()]
)
def test_a_lone_board_is_not_taken_for_one_in_each_row(function, shape, form):
    with pytest.raises(ValueError, match=r"for one board write \[board\]"):
        function(form(Position.empty(*shape)), k=3)


@each_of_four
@pytest.mark.parametrize(
    ("shape", "advice"),
    [
        ((1, 36), "6 x 6 write numpy.reshape(boards, (-1, 6, 6))"),
        ((500, 9), "3 x 3 write numpy.reshape(boards, (-1, 3, 3))"),
        ((5, 12), "numpy.reshape(boards, (-1, rows, cols))"),
        ((9,), "numpy.reshape(boards, (-1, rows, cols))"),
        ((2, 1, 3, 3), "numpy.reshape(boards, (-1, rows, cols))"),
    ],
)
def test_any_other_shape_shows_the_reshape_to_write(function, shape, advice):
    with pytest.raises(ValueError, match=re.escape(advice)):
        function(np.zeros(shape), k=3)


@each_of_four
@pytest.mark.parametrize("shape", [(3, 4), (4, 3), (4, 4)], ids=str)
def test_numbers_need_k_and_positions_bring_their_own(function, shape):
    position = Position.empty(*shape, k=4)
    for cell in (0, 4, 1, 5, 2):  # Three in a row.
        position = position.play(cell)
    with pytest.raises(ValueError, match=f"{shape[0]}x{shape[1]} need k"):
        function(array := np.asarray(position)[None])
    own = plain(function([position]))
    assert own == plain(function(array, k=4)) != plain(function(array, k=3))


@pytest.mark.parametrize("rival", ["random", "hard", first_cells])
@pytest.mark.parametrize(
    "play",
    [
        partial(rollouts, [Position.empty(), Position.parse("X--/---/---")], 20),
        partial(simulate, 40),
        partial(sample_games, 40),
    ],
)
def test_a_plain_function_sees_one_game_at_a_time(play, rival):
    def follower(position):
        if position.marks.count("X") > 1:
            earlier = zip(seen[-1].marks, position.marks, strict=True)
            assert all(then in ("-", now) for then, now in earlier)
            assert seen[-1].marks.count("X") + 1 == position.marks.count("X")
        seen.append(position)
        return random.choice(position.open_slots())

    seen = []
    play(x=rival, o=follower)
    assert sum(position.marks.count("X") == 1 for position in seen) == 40


def test_exactly_what_parse_refuses_is_unreachable(backend, reached):
    for _ in range(500):
        rows, cols, k = random.choice([(3, 3, 3), (4, 4, 3), (3, 7, 3), (5, 5, 4)])
        marks = [1, -1] * random.randint(k - 1, rows * cols // 2) + [1, 0, 0][
            : random.randrange(4)
        ]
        marks = (marks + [0] * rows * cols)[: rows * cols]
        board = np.reshape(random.sample(marks, len(marks)), (rows, cols))
        parsed, found = (
            outcome(Position.parse, board, k=k),
            outcome(rollouts, [board], k=k),
        )
        if isinstance(parsed, Position):
            assert found.sum() == 1
        else:
            assert found == (ValueError, f"play cannot reach board 0: {parsed[1]}")
        reached(not isinstance(parsed, Position))


@pytest.mark.compiled
@each_function
@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([1, 1, 0, 0, 0, 0, 0, 0, 0], "impossible counts of 2 X and 0 O"),
        ([0, 0, 0, 0, 0, 0, 0, 0, 2], "impossible counts of 0 X and 1 O"),
        ([1, 1, 1, 2, 2, 2, 0, 0, 0], "two winners"),
        ([1, 1, 1, 2, 2, 0, 2, 0, 0], "play went on after a win"),
        ([1, 1, 0, 2, -1, 0, 0, 0, 0], "both -1 and 2"),
    ],
)
def test_a_bad_board_is_named(function, board, cause):
    boards = np.zeros((40_000, 9), int)
    boards[[39_000, 39_500]] = board
    with pytest.raises(ValueError, match=f"board 39000.*{cause}"):
        function(boards.reshape(-1, 3, 3))


@each_function
def test_no_boards_and_too_many(function):
    assert not any(plain(function([])))
    with pytest.raises(MemoryError, match="1,000,000,000,000 boards need"):
        function(np.broadcast_to(np.int8(0), (10**12, 3, 3)))


@pytest.mark.parametrize("x", ["random", first_cell])
def test_no_games_and_no_game_unfinished(x):
    assert rollouts([Position.empty()], 0, x=x).tolist() == [[0, 0, 0]]
    drawn = Position.parse("OXO/XXO/XOX")
    assert rollouts([drawn], 1e18, x=x).tolist() == [[0, 0, 10**18]]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (partial(rollouts, [], -1), ValueError, "games must"),
        (partial(rollouts, [], 0.5), TypeError, "games must be a whole number"),
        (partial(rollouts, [], o="best"), ValueError, "o must"),
        (partial(choose_moves, [], None), TypeError, "strategy must"),
        (partial(choose_moves, [], "easy", seed="1"), TypeError, "seed must"),
        (partial(solutions, np.zeros((1, 9, 9)), k=5), ValueError, "64 cells, not 81"),
        (partial(solutions, [], timeout=-1), ValueError, "timeout must"),
        (partial(rollouts, [], threads=0), ValueError, "threads must be at least 1"),
        (partial(choose_moves, [], 1, threads=0), ValueError, "threads must be at"),
        (partial(solutions, [], threads="2"), TypeError, "threads must be an integer"),
        (partial(winners, [], threads=-1), ValueError, "threads must be at least 1"),
        (partial(sample_games, 1, threads=0), ValueError, "threads must be at least 1"),
        (partial(rollout, None), TypeError, "position must"),
        (partial(rollout, SIX, o=[]), TypeError, "o must"),
        (partial(choose_move, "---------", "easy"), TypeError, "position must"),
    ],
)
def test_bad_arguments(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        "rollouts([[[0] * 6] * 6], 10**15, k=4)",
        "rollouts([[[0] * 64] * 64] * 99, 10**6, k=40, x='medium')",
        "rollouts([[[0] * 15] * 15], 10**6, k=5, x='computer')",
        "choose_moves([naughts.Position.empty(15, k=5).play(0)] * 9999, 'computer')",
        "solutions([[[0] * 8] * 8], k=5)",
    ],
)
def test_ctrl_c_stops_each(call):
    interrupt(f"naughts.{call}")


def test_ctrl_c_stops_the_solver_in_every_thread():
    interrupt("naughts.solutions([[[0] * 8] * 8] * 3, k=5)")
