"""Position.parse, on text without bars."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inputs import in_and_around
from naughts import Position


def parses(text):
    try:
        Position.parse(text)
    except ValueError:
        return False
    return True


@pytest.mark.parametrize(
    "text",
    [
        "xo./.x./___",
        "XO--X----",
        "XO- -X- ---",
        "X O - - X - - - -",
        " X O - / - X - / - - - ",
        "XO-\r\n-X-\r\n---\r\n",
        "\ufeff\nXO-\r-X-\u2028---\n\n",
        "XO-/\n-X-/\n---/",
        "X\tO\t-\n-\u00a0X -\n- - -",
    ],
)
def test_parse_takes_text_as_people_type_it(text):
    assert str(Position.parse(text)) == "XO-/-X-/---"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("/  /", "empty"),
        ("XO-/-X/---", "ragged: row 1 has 3 cells and row 2 has 2"),
        ("XO-//-X-/---", "ragged"),
        ("XO-/-0-/---", "unknown mark '0' in row 2"),
        ("XO-/\x1b--/---", r"unknown mark '\\x1b'"),
        ("XO--X-----", "10 cells do not make a square"),
        ("--------- " * 4, "rows unclear"),
        ("XO/--", "rows must be from 3 to 64, not 2"),
        pytest.param("-" * 65**2, "rows must be from 3 to 64, not 65", id="65x65"),
        pytest.param("-" * 10**7, "too long", id="huge"),
        ("XX-/---/---", "impossible counts of 2 X and 0 O"),
        ("O--/---/---", "impossible counts"),
        ("XXX/OOO/---", "two winners"),
        ("XXX/OO-/O--", "after a win"),
        ("OOO/XX-/XX-", "after a win"),
        ("XXXXXX/OO-OO-/O-----", "after a win"),
    ],
)
def test_parse_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize(
    ("text", "k", "least"),
    [
        ("XXX--/OO---/O----", 3, 4),
        ("XXXX---/OOO-O--/-------", 3, 5),
        ("XXXX---/OOO-O--/-------", 4, 5),
        ("XXXXXX/OO-OO-/O-----", 3, 4),
        ("XXX/OO-/O--", 3, None),
        ("XXXX/OOOO/----", 3, None),
        ("XXXX-/O----/-----", 3, None),
    ],
)
def test_a_larger_k_is_suggested_just_where_it_would_help(text, k, least):
    with pytest.raises(ValueError, match=r"win|counts") as refusal:
        Position.parse(text, k=k)
    if least:
        assert f"valid with k={least} or more, not k={k}" in str(refusal.value)
        assert str(Position.parse(text, k=least)) == text
    else:
        assert "valid" not in str(refusal.value)


@st.composite
def played_and_typed(draw):
    """A position that play reaches with k=3, and one of the ways to type it."""
    position = Position.empty(draw(st.integers(3, 6)), draw(st.integers(3, 6)))
    for _ in range(draw(st.integers(0, 12))):
        if position.winner() == "-":
            position = position.play(draw(st.sampled_from(position.open_slots())))
    row_ends = ["/", " / ", "\n", "\r\n", "\r", "/\n"]
    if position.rows == position.cols:
        row_ends += ["", " "]
    row_end = draw(st.sampled_from(row_ends))
    gap = draw(st.sampled_from(["", " ", "\t"] if row_end else [""]))
    text = row_end.join(map(gap.join, str(position).split("/")))
    text = text.replace("-", draw(st.sampled_from("-._")))
    return position, draw(st.sampled_from([text, text.lower(), f" {text}\n"]))


@given(played_and_typed())
def test_any_position_parses_however_it_is_typed(case):
    position, text = case
    assert Position.parse(text) == position


@given(in_and_around(played_and_typed().map(lambda case: case[1])))
def test_any_text_gives_its_own_marks_or_a_value_error(reached, text):
    reached(accepted := parses(text))
    if accepted:
        typed = "".join(c if c in "XO" else "-" for c in text.upper() if c in "XO-._")
        marks = Position.parse(text).marks
        assert (marks if "-" in typed else marks.replace("-", "")) == typed


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("XOX/O O/XOX", "XOX/O-O/XOX"),
        ("   \n X \n   ", "---/-X-/---"),
        ("\n   \r\n   \r\n   \r\n", "---/---/---"),
        ("XOX \nXOO \nOXX \n    ", "XOX-/XOO-/OXX-/----"),
        ("XO X/O XO/ OXO/X OX", "XO-X/O-XO/-OXO/X-OX"),
        ("XO  \n  X \n   O", "XO--/--X-/---O"),
        ("XO  /  X /    ", "XO--/--X-/----"),
        ("X O X O  ", "X-O/-X-/O--"),
        ("         ", "---/---/---"),
        ("X O X\nX O O\nO X X", "XOX/XOO/OXX"),
        (" X O X \n X O O \n O X X ", "XOX/XOO/OXX"),
        ("X O X\nX  O O\nO X X ", "XOX/XOO/OXX"),
        ("X\tO\tX\nX\tO\tO\nO\tX\tX", "XOX/XOO/OXX"),
        ("XOX / XOO / OXX", "XOX/XOO/OXX"),
        ("X O X\nXOO\nOXX", "XOX/XOO/OXX"),
        ("XOX XOO OXX", "XOX/XOO/OXX"),
        ("X O X X O O O X X", "XOX/XOO/OXX"),
        ("\n    XOX\n    XOO\n    OXX\n    ", "XOX/XOO/OXX"),
        ("XO- \n-X- \n--- \n    ", "XO-/-X-/---"),
    ],
)
def test_spaces_as_blanks_and_as_spacing(text, position):
    assert str(Position.parse(text)) == position


def test_25_spaced_cells_are_not_a_7x7():
    marks = "XXOOXOOXXOXXOOXOOXXOXXOOX"
    assert Position.parse(" ".join(marks), k=5).marks == marks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XOX \nXOO \nOXX ", "blank cells, or only spacing"),
        ("XOX\nXOO\nOXX\n   ", "blank cells, or only spacing"),
        ("X O X  \nX O O  \nO X X  \n       ", "blank cells, or only spacing"),
        ("\n  XOX \n  XOO \n  OXX \n      \n  ", "blank cells, or only spacing"),
        ("OXO XOO XOX OXX ", "blank cells, or only spacing"),
        ("XOX XOO OXX     ", "blank cells, or only spacing"),
        ("X   O\n  X  \n     ", "every second column"),
        ("    XO \n     X \n       ", "or a margin"),
        ("XO  \n X  \n    \n", "or a margin"),
        ("XO \n X \n   \n   \n", "or a margin"),
        ("X\tO\tX\t\nX\tO\tO\t\nO\tX\tX\t\n\t\t\t", "tabs may hold blank"),
        ("XO X\nO XO\n XOO\nXOX", "ragged"),
        ("X O   X\nX   O O\nO X X", "ragged"),
        ("XO \n\n X \n   ", "ragged"),
        ("    /   O/  X /", "ragged"),
    ],
)
def test_unclear_spaces_are_refused(text, cause):
    with pytest.raises(ValueError, match=f"{cause}.*write - for each blank"):
        Position.parse(text)
