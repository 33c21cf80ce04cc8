from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import naughts
import reference
from helpers import outcome
from inputs import in_and_around
from naughts import hw5


@pytest.mark.parametrize(
    ("board", "result", "slots"),
    [
        ("---------", "-", list(range(9))),
        ("-XOOX--XO", "X", [0, 5, 6]),
        ("OXOXXOXOX", "D", []),
        ("XXO-X-XOO", "-", [3, 5]),
        ("XXOOXXOXO", "X", []),
        ("X-OXO-O-X", "O", [1, 5, 7]),
        ("OOOXXX---", "X", [6, 7, 8]),
    ],
)
def test_examples(library, board, result, slots):
    assert library.winner(board=list(board)) == result
    assert library.open_slots(board=list(board)) == slots


def test_every_board_in_every_form(library):
    for marks in product("XO-", repeat=9):
        result = reference.winner(marks)
        slots = [cell for cell in range(9) if marks[cell] == "-"]
        for board in (marks, list(marks), "".join(marks)):
            assert library.winner(board) == result
            assert library.open_slots(board) == slots


def test_subclasses(library):
    class Mark(str):
        __hash__ = None

        def __eq__(self, other):
            return True

    class Row(list):
        pass

    assert library.winner(Row(map(Mark, "OOOXX-X--"))) == "O"
    assert library.open_slots(Mark("OOOXX-X--")) == [5, 7, 8]


@pytest.mark.parametrize("name", ["winner", "open_slots"])
@pytest.mark.parametrize(
    ("board", "error", "message"),
    [
        ([], ValueError, "9 cells, not 0"),
        ("-" * 12, ValueError, "9 cells, not 12"),
        ("----x----", ValueError, r"board\[4\] must be 'X', 'O' or '-', not 'x'"),
        ([*"--------", "XX"], ValueError, r"board\[8\].*'XX'"),
        ([None] * 9, ValueError, r"board\[0\].*None"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_bad_boards(library, name, board, error, message):
    with pytest.raises(error, match=message):
        getattr(library, name)(board)


texts = in_and_around(st.text("XO-", min_size=9, max_size=9))
odd_marks = st.sampled_from(["x", "\u0158", "", "XO", 1, None, b"X"])


@st.composite
def boards(draw):
    text = draw(texts)
    spoilt = [*text[:8], draw(odd_marks)] if draw(st.booleans()) else draw(st.binary())
    return draw(st.sampled_from([text, list(text), tuple(text), spoilt]))


@pytest.mark.compiled
@given(boards())
def test_backends_agree_on_anything(reached, board):
    result = outcome(naughts.winner, board)
    reached(isinstance(result, str))
    assert result == outcome(hw5.winner, board)
    assert outcome(naughts.open_slots, board) == outcome(hw5.open_slots, board)
