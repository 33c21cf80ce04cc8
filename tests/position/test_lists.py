"""Position.parse, on lists and arrays."""

import random
from array import array

import numpy as np
import pytest

from helpers import outcome
from naughts import Position

NUMBERS = [[0, 1, -1], [0, 1, 0], [0, 0, 0]]


def test_the_assignments_own_list():
    marks = ["X", "X", "O", "-", "X", "-", "X", "O", "O"]
    assert str(Position.parse(marks)) == "XXO/-X-/XOO"


@pytest.mark.parametrize(
    "board",
    [
        *(
            [[b, "X", "O"], [b, "X", b], [b, b, b]]
            for b in (None, "", " ", "-", np.nan)
        ),
        *([b, "x", "o", b, "x", b, b, b, b] for b in (None, "", " ", ".", "_")),
        ["-XO", "-X-", "---"],
        (" XO", " X ", "   "),
        ["- X O\n", "- X -\n", "- - -\n", "\n"],
        [" |X|O", "-+-+-", " |X| ", "-+-+-", " | | "],
        NUMBERS,
        [[0, 1, 2], [0, 1, 0], [0, 0, 0]],
        [None, 1, -1, None, 1, None, None, None, None],
        array("b", [0, 1, -1, 0, 1, 0, 0, 0, 0]),
        *(np.array(NUMBERS, dtype) for dtype in ("int8", "float32", float, object)),
        np.array(NUMBERS).ravel(),
        np.array(NUMBERS).T.copy().T,
        list(np.array(NUMBERS)),
        list(np.array(NUMBERS, "int8").ravel()),
        np.array([list("-XO"), list("-X-"), list("---")]),
    ],
    ids=repr,
)
def test_boards(board):
    assert str(Position.parse(board)) == "-XO/-X-/---"


def test_a_table_that_iterates_over_its_labels():
    class Frame:
        def __iter__(self):
            return iter("abc")

        def __array__(self):
            return np.array(NUMBERS)

    assert str(Position.parse(Frame())) == "-XO/-X-/---"


def test_an_array_is_read_as_its_list_is(reached):
    for _ in range(300):
        rows, cols = random.choices([0, 2, 3, 4, 65], [1, 1, 20, 20, 1], k=2)
        cells = random.choices([0, 1, -1, 2, 7], [150, 25, 20, 1, 1], k=rows * cols)
        board = np.array(cells, "int8").reshape(cols, rows).T
        parsed = outcome(Position.parse, board)
        assert parsed == outcome(Position.parse, board.tolist())
        reached(isinstance(parsed, Position))


def test_a_grid_keeps_its_shape():
    assert Position.parse(np.zeros((4, 9)), k=5) == Position.empty(4, 9, k=5)
    assert Position.parse(["x   ", "    ", "    "]) == Position.empty(3, 4).play(0)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([], "empty"),
        ([[], [], []], "columns must be from 3 to 64, not 0"),
        ([0] * 12, "12 cells do not make a square"),
        ([[0] * 9], "rows must be from 3 to 64, not 1"),
        ([[0, 0, 0], [0, 0], [0, 0, 0, 0]], "row 1 has 3 cells and row 2 has 2"),
        ([[0, 0, 0], 0, 0], "row 2 is not"),
        ([1, 1, -1, 2, 0, 0, 0, 0, 0], "both -1 and 2"),
        (["X", 2, *"-------"], "mixes letters and numbers"),
        (["X", 0, *"-------"], "mixes letters and numbers"),
        ([" X ", *["   "] * 8], "rows, or cells with spaces"),
        ([*"X-------", "0"], "unknown mark '0' in cell 8"),
        ([*"X-------", "\x1b"], r"unknown mark '\\x1b'"),
        ([[*"X--"], [*"---"], ["-", "-", "XO"]], "unknown mark 'XO' in cell 8"),
        ([0.5, *[0] * 8], "unknown mark 0.5 in cell 0"),
        ([float("inf"), *[0] * 8], "unknown mark inf in cell 0"),
        ([1e300, *[0] * 8], r"unknown mark 1e\+300 in cell 0"),
        ([True, *[False] * 8], "of type bool"),
        ([10**5000] * 9, "of type int"),
        (np.zeros((3, 3, 3)), "of type list"),
        ([[-1, 0, 0], [0, 0, 0], [0, 0, 0]], "impossible counts"),
        (range(10**30), "too long"),
        ([[0] * 4000] * 4000, "too long"),
        (["-" * 10**5] * 4000, "too long"),
        (np.broadcast_to(0, (10**9, 10**9)), "too long"),
        (np.zeros((10**12, 0)), "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(board, cause):
    with pytest.raises(ValueError, match=cause):
        Position.parse(board)


@pytest.mark.parametrize("board", [None, 0, {"X"}, {0: "X"}, b"-" * 9, np.int8(1)])
def test_other_things_are_no_boards(board):
    with pytest.raises(TypeError, match="text, a list or an array"):
        Position.parse(board)
