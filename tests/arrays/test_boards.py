"""Boards, and symmetries."""

import copy
import pickle
import random

import numpy as np
import pytest

import reference
from helpers import SHAPES, outcome, random_position
from naughts import (
    Boards,
    Position,
    choose_moves,
    rollouts,
    solutions,
    symmetries,
    winners,
)

NEARLY_WON = Position.parse("XX-/OO-/---")


def seen(boards):
    return [
        array.tolist() for array in (np.asarray(boards), boards.legal, boards.planes())
    ]


def expected(games, grid):
    """The same three, from each game's marks and by the naive rules."""
    numbers, legal, planes = [], [], []
    for marks in games:
        cells = np.reshape(marks, (grid.rows, grid.cols))
        sides = "XO" if marks.count("X") == marks.count("O") else "OX"
        numbers.append(((cells == "X") * 1 - (cells == "O")).tolist())
        is_playing = result_of(marks, grid) == "-"
        legal.append([is_playing and mark == "-" for mark in marks])
        planes.append([(cells == side).tolist() for side in sides])
    return [numbers, legal, planes]


def result_of(marks, grid):
    return reference.winner("".join(marks), grid.rows, grid.cols, grid.k)


@pytest.mark.parametrize("shape", SHAPES[:8], ids=str)
@pytest.mark.parametrize("begun", [0, 3])
@pytest.mark.parametrize("restarts", [[True], [False], [False] * 4 + [True]], ids=str)
def test_it_follows_the_rules(backend, shape, begun, restarts):
    start = random_position(*shape, begun)
    boards, games, ended = Boards(3, start), [list(start.marks) for _ in range(3)], 0
    for _ in range(len(start.marks)):
        restart, moves, wins, ends = random.choice(restarts), [], [], []
        for marks in games:
            if was_playing := result_of(marks, start) == "-":
                moves.append(
                    random.choice([c for c, m in enumerate(marks) if m == "-"])
                )
                marks[moves[-1]] = "XO"[marks.count("X") - marks.count("O")]
            else:
                moves.append(random.randrange(-2, len(marks) + 2))
            result = result_of(marks, start)
            wins.append(was_playing and result in "XO")
            ends.append(result != "-")
            if restart and result != "-":
                marks[:] = start.marks
        rewards, done = boards.step(moves, restart=restart)
        assert (rewards.tolist(), done.tolist()) == (wins, ends)
        assert seen(boards) == expected(games, start)
        ended += sum(ends)
    assert ended


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("n", "side", "k"), [(0, 3, 3), (511, 3, 3), (1100, 4, 4), (513, 9, 3), (1, 64, 3)]
)
def test_the_twins_agree(on_both, n, side, k):
    def play():
        boards, history = Boards(n, random_position(side, side, k, 0)), []
        for step in range(20):
            moves = choose_moves(boards, "random", seed=step)
            arrays = *boards.step(moves, step % 7 == 6), boards.legal, boards.planes()
            history.append([(a.dtype, a.shape, a.tobytes()) for a in arrays])
        return history

    mirror, compiled = on_both(play)
    assert mirror == compiled


def test_the_types_of_its_arrays(backend):
    boards = Boards(5, Position.empty(3, 4))
    arrays = *boards.step(range(5)), boards.legal, boards.planes(), np.asarray(boards)
    assert [(array.dtype, array.shape) for array in arrays] == [
        (np.float32, (5,)),
        (bool, (5,)),
        (bool, (5, 12)),
        (bool, (5, 2, 3, 4)),
        (np.int8, (5, 3, 4)),
    ]
    assert all(array.flags.c_contiguous and array.flags.writeable for array in arrays)
    assert (len(boards), boards.rows, boards.cols, boards.k) == (5, 3, 4, 3)


def test_arrays_that_it_hands_out_are_the_users_own(backend):
    boards, twin = Boards(2, NEARLY_WON), Boards(2, NEARLY_WON)
    arrays = *boards.step([6, 8]), boards.legal, boards.planes(), np.asarray(boards)
    before = [array.tolist() for array in arrays]
    boards.step([5, 2])
    assert [array.tolist() for array in arrays] == before

    twin.step(moves := np.array([6, 8]))
    for array in *arrays, moves, twin.legal, twin.planes(), np.asarray(twin):
        array.fill(1)
    twin.step([5, 2])
    assert seen(twin) == seen(boards)


class Tensor:
    """As PyTorch's, of which one with a single item is an integer too."""

    def __init__(self, items):
        self._array = np.array(items)

    def __array__(self, *_, **__):
        return self._array

    def __index__(self):
        return self._array.item()


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        Tensor,
        np.ma.array,
        lambda cells: list(np.array(cells)),
        lambda cells: np.array(cells, np.uint8)[:, None],
        lambda cells: np.array(cells, ">i8").repeat(2)[::2],
    ],
)
def test_the_forms_of_moves(backend, form):
    (boards := Boards(2)).step(form([4, 8]))
    assert list(map(str, boards)) == ["---/-X-/---", "---/---/--X"]


@pytest.mark.parametrize(
    ("last", "error", "cause"),
    [
        (3, ValueError, "that cell is taken by O"),
        (9, ValueError, "the cells are 0 to 8"),
        (-1, ValueError, "the cells are 0 to 8"),
        (2**64 - 1, ValueError, "the cells are 0 to 8"),
        (2**70, ValueError, "the cells are 0 to 8"),
        (True, TypeError, "a cell is an integer"),
        (8.0, TypeError, "a cell is an integer"),
        (None, TypeError, "a cell is an integer"),
    ],
)
def test_an_illegal_move_names_its_board_and_changes_nothing(
    backend, last, error, cause
):
    boards = Boards(3, NEARLY_WON)
    message = f"step was given {last} for board 2, {NEARLY_WON!r}, but {cause}"
    assert outcome(boards.step, [2, 8, last]) == (error, message)
    assert list(boards) == [NEARLY_WON] * 3
    boards.step([8, 8, 2], restart=False)
    assert boards.step([2, 2, last])[1].tolist() == [False, False, True]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Boards(-1), ValueError, "n must be from 0"),
        (lambda: Boards(Position.empty()), TypeError, "n must be an integer"),
        (lambda: Boards(1, "---------"), TypeError, "start must be a Position"),
        (lambda: Boards(1, NEARLY_WON.play(2)), ValueError, "a game that is over"),
        (lambda: Boards(10**13), MemoryError, "000 boards need"),
        (lambda: Boards(2).step([1]), ValueError, r"shape \(1,\) for 2 boards"),
        (lambda: Boards(2).step(4), TypeError, "step was given 4 for 2 boards"),
        (lambda: Boards(2).step(np.ma.masked_equal([1, 2], 2)), TypeError, "board 1"),
        (lambda: Boards(2)[2], IndexError, "out of bounds"),
        (lambda: Boards(2)[:, 0], IndexError, "too many indices"),
        (lambda: winners(Boards(2, Position.empty(5, k=4)), k=3), ValueError, "k=4"),
    ],
)
def test_mistakes(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize(
    ("indexes", "chosen"),
    [
        (slice(None), [0, 1, 2]),
        (slice(None, None, -2), [2, 0]),
        ([1, 1, -1], [1, 1, 2]),
        ([], []),
        ([True, False, True], [0, 2]),
        (np.where([False, True, True]), [1, 2]),
        (Tensor([1]), [1]),
    ],
)
def test_indexing_copies(backend, indexes, chosen):
    (boards := Boards(3, NEARLY_WON)).step([2, 6, 7], restart=False)
    positions = [NEARLY_WON.play(cell) for cell in (2, 6, 7)]
    part = boards[indexes]
    assert list(part) == [positions[i] for i in chosen]
    rewards, _ = part.step([5] * len(chosen))
    assert rewards.tolist() == [i > 0 for i in chosen]
    assert list(part) == [NEARLY_WON] * len(chosen)
    assert [boards[0], boards[np.int8(1)], boards[-1]] == positions


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_goes_its_own_way(clone):
    other = clone(boards := Boards(1, NEARLY_WON))
    other.step([8])
    assert (boards[0], other[0]) == (NEARLY_WON, NEARLY_WON.play(8))


def test_the_array_functions_take_it_whole():
    (boards := Boards(2, Position.parse("XXX-/OOO-/----", k=4))).step([3, 8], False)
    assert winners(boards).tolist() == ["X", "-"]
    assert choose_moves(boards, "easy").tolist() == [-1, 7]
    assert rollouts(boards, 5, o="easy", k=4).tolist() == [[5, 0, 0], [0, 5, 0]]
    assert solutions(boards).winners.tolist() == ["X", "O"]


@pytest.mark.parametrize("shape", [(3, 3), (4, 3), (5, 2, 6, 6), (2, 3, 7), (0, 3, 3)])
def test_symmetries(shape):
    array = np.arange(np.prod(shape), dtype=np.float32).reshape(shape)
    turns = range(0, 4, 1 if shape[-1] == shape[-2] else 2)
    images = [
        np.rot90(a, n, (-2, -1)) for a in (array, array[..., ::-1]) for n in turns
    ]
    found = symmetries(array)
    assert (found.shape, found.dtype) == ((len(images), *shape), np.float32)
    assert sorted(found.tolist()) == sorted(image.tolist() for image in images)
    assert np.array_equal(found[0], array)


def test_symmetries_keep_boards_and_policies_matched():
    (boards := Boards(2, Position.empty(4))).step([1, 6])
    policies = symmetries(boards.legal.reshape(-1, 4, 4))
    assert np.array_equal(symmetries(boards) == 0, policies)
    assert np.array_equal(~symmetries(boards.planes()).any(axis=2), policies)
    assert np.array_equal(symmetries(list(boards)), symmetries(boards))


@pytest.mark.parametrize("shape", [(), (9,), (1000, 9), (9, 2), (3, 3, 2)])
def test_symmetries_need_a_grid(shape):
    with pytest.raises(ValueError, match="does not end in a grid's"):
        symmetries(np.zeros(shape))
