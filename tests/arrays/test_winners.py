import math
import random
import tracemalloc
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

import reference
from helpers import SHAPES, outcome, random_position
from naughts import Position, winners

X_WON = [[1, 1, 1], [-1, -1, 0], [0, 0, 0]]


def naively(boards, k=3):
    texts = np.array(list("-XO"))[boards.reshape(len(boards), -1)]
    return [reference.winner("".join(marks), *boards.shape[1:], k) for marks in texts]


@cache
def every_board():
    boards = np.array(list(product((1, -1, 0), repeat=9)), np.int8).reshape(-1, 3, 3)
    return boards, naively(boards)


def test_every_3x3_board_reachable_or_not(backend):
    boards, expected = every_board()
    results = winners(np.tile(boards, (4, 1, 1)))  # More than are judged at once.
    assert results.dtype == "U1"
    assert results.tolist() == expected * 4


@pytest.mark.parametrize("shape", [*SHAPES, (64, 64, 7), (9, 64, 64)], ids=str)
def test_other_grids(backend, shape):
    *grid, k = shape
    rng, boards = np.random.default_rng(1), []
    for blank, o in product([0, 0.02, 0.5, 0.9], [0.01, 0.5, 0.99]):
        chances = blank, (1 - blank) * (1 - o), (1 - blank) * o
        boards += [
            *rng.choice([0, 1, -1], (1 + 300 // np.prod(grid), *grid), p=chances)
        ]
    expected = naively(np.array(boards), k)
    assert winners(np.array(boards), k=k).tolist() == expected
    assert set(expected) >= set("XO-")


@pytest.mark.parametrize("count", [1, 63, 64, 65, 511, 512, 513, 1024])
def test_any_number_of_boards(backend, count):
    boards, expected = every_board()
    chosen = random.sample(range(len(boards)), count)
    assert winners(boards[chosen]).tolist() == [expected[i] for i in chosen]


@pytest.mark.parametrize(
    "form",
    [
        *(lambda b, t=t: b.astype(t) for t in ("i2", ">i4", "i8", "f4", object)),
        np.asfortranarray,
        lambda b: b % 3,
        lambda b: b[::-1].copy()[::-1],
        lambda b: b.repeat(2, axis=2)[:, :, ::2],
        lambda b: b.transpose(0, 2, 1),
        lambda b: np.frombuffer(b.tobytes(), np.int8).reshape(b.shape),
        np.ndarray.tolist,
        list,
        tuple,
        memoryview,
    ],
)
def test_any_type_and_layout(form):
    boards, expected = every_board()
    assert winners(form(boards[::7].copy())).tolist() == expected[::7]


@pytest.mark.parametrize(
    "form",
    [lambda b: b, list, lambda b: [list(board) for board in b]],
    ids=["array", "boards", "rows"],
)
@pytest.mark.parametrize("hidden", [1, 99, np.nan])
def test_a_masked_cell_is_open(form, hidden):
    boards = np.ma.array([X_WON, X_WON], type(hidden))
    boards[1, 0, 0] = hidden
    boards[1, 0, 0] = np.ma.masked
    assert winners(form(boards)).tolist() == ["X", "-"]
    assert Position.parse(form(boards)[1]).marks == "-XXOO----"


@pytest.mark.parametrize("kind", ["u1", "u2", "u8"])
def test_unsigned_types_have_no_minus_one(kind):
    assert winners(np.eye(3, dtype=kind)[None]).tolist() == ["X"]
    with pytest.raises(
        ValueError, match=rf"board 0 has {np.iinfo(kind).max} in cell 3"
    ):
        winners(np.array([X_WON]).astype(kind))


@pytest.mark.parametrize("boards", [[], (), np.array([]), np.empty((0, 5, 5), int)])
def test_no_boards(boards):
    results = winners(boards, k=5)
    assert (results.shape, results.dtype) == ((0,), "U1")


def test_positions_are_boards_of_their_own_k():
    positions = [Position.parse("XXX-/OO--/----", k=4)] * 2
    assert winners(positions).tolist() == winners(positions, k=4).tolist() == ["-", "-"]
    with pytest.raises(ValueError, match="board 0 has k=4, not 3"):
        winners(positions, k=3)
    with pytest.raises(ValueError, match="board 2 has k=3, not 4"):
        winners([*positions, Position.empty(3, 4)])


@pytest.mark.parametrize(
    "value",
    [
        3,
        -2,
        257,
        2**32 + 1,
        2**70,
        0.5,
        float("nan"),
        "X",
        "1",
        None,
        1j,
        Fraction(1, 2),
    ],
    ids=repr,
)
def test_a_bad_value_in_a_list_is_named(value):
    boards = [X_WON] * 30_000 + [[[0, 0, 0], [0, 0, value], [0, 0, 0]]]
    with pytest.raises(ValueError, match=r"board 30000 has .+ in cell 5; use 1") as bad:
        winners(boards)
    assert repr(value) in str(bad.value)


@pytest.mark.parametrize(
    ("kind", "value"),
    [("i1", -128), ("i1", 3), ("i2", 256), ("i8", 2**32), ("f8", 0.1)],
)
def test_a_bad_value_in_an_array_is_named(kind, value):
    boards = np.zeros((22_000, 4, 3), kind).transpose(0, 2, 1)
    boards[21_900:, 2, 1] = value
    with pytest.raises(ValueError, match=f"board 21900 has {value} in cell 9;"):
        winners(boards, k=3)


@pytest.mark.parametrize(
    ("boards", "k", "error", "cause"),
    [
        (X_WON, 3, ValueError, r"n x rows x cols, .* but their shape is \(3, 3\)"),
        (np.zeros((5, 12), int), 3, ValueError, r"shape is \(5, 12\)"),
        (np.zeros((1, 2, 2), int), 3, ValueError, "rows must be from 3 to 64"),
        (np.zeros((1, 3, 65), int), 3, ValueError, "columns must be from 3 to 64"),
        (np.zeros((1, 3, 3), bool), 3, ValueError, "has False in cell 0"),
        ([X_WON, X_WON[:2]], 3, ValueError, "board 1 is not 3x3"),
        ([X_WON, [[0] * 3, [0] * 3, [0]]], 3, ValueError, "board 1 is not 3x3"),
        ([[[0] * 3, [0] * 3, [0]]], 3, ValueError, "rows all of one length"),
        ([X_WON], 4, ValueError, "k on a 3x3 grid"),
        ([], "3", TypeError, "k .* must be an integer"),
        (None, 3, TypeError, "not NoneType"),
        ("XXXOO----", 3, TypeError, "not str"),
    ],
)
def test_bad_arguments(boards, k, error, cause):
    with pytest.raises(error, match=cause):
        winners(boards, k=k)


def test_the_boards_are_never_copied_whole():
    boards = np.broadcast_to(np.array(X_WON), (10**6, 3, 3))
    tracemalloc.start()
    results = winners(boards, threads=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert results.nbytes <= peak < results.nbytes + 3e6


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_position_as_an_array(shape):
    position = random_position(*shape, moves=5)
    array = np.asarray(position)
    assert (array.shape, array.dtype) == (shape[:2], np.int8)
    assert "".join("-XO"[number] for number in array.flat) == position.marks
    assert Position.parse(array, k=position.k) == position
    assert np.asarray(position, float).tolist() == array.tolist()
    array[:] = 1
    assert np.asarray(position).sum() == 1


@pytest.mark.parametrize("kind", ["i1", "u1", ">i4", "i8", "f4", "?"])
def test_parse_reads_an_array_as_it_does_its_list(kind, reached):
    for _ in range(200):
        shape = random.choice([(3, 3), (3, 4), (1, 9), (3, 0)])
        pool = random.choice([[0, 1, -1], [0, 0, 1, 2], [0, 0, 1, 2, -1], [0, 1, 3]])
        cells = np.array(random.choices(pool, k=math.prod(shape))).astype(kind)
        array = cells.reshape(shape[::-1]).T
        parsed = outcome(Position.parse, array)
        assert parsed == outcome(Position.parse, array.tolist())
        reached(not isinstance(parsed, Position) and array.size)


def test_parse_does_not_take_a_position_for_an_array_and_lose_its_k():
    with pytest.raises(TypeError, match="not Position"):
        Position.parse(Position.empty(5, k=4))
