import copy
import pickle
import random
from collections import Counter
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from helpers import marks_of
from inputs import in_and_around
from naughts import Position
from naughts._pure import lines as mirror

SHAPES = [
    (3, 3, 3), (3, 4, 3), (4, 3, 4), (3, 7, 5), (7, 3, 5), (5, 5, 4), (6, 7, 4),
    (8, 8, 5), (3, 64, 4), (64, 3, 4), (17, 17, 5),
]  # fmt: skip


@pytest.mark.parametrize(("rows", "cols", "k"), SHAPES)
def test_random_games_follow_the_naive_rules(backend, rows, cols, k):
    for _ in range(max(1, 300 // (rows * cols))):
        position, marks = Position.empty(rows, cols, k=k), "-" * (rows * cols)
        while position.winner() == "-":
            children = reference.children(marks)
            assert position.open_slots() == list(children)
            cell = random.choice(list(children))
            assert position.to_move == children[cell][cell]
            position, marks = position.play(cell), children[cell]
            assert marks_of(position) == marks
            assert position.winner() == reference.winner(marks, rows, cols, k)
        assert Position.parse(str(position), k=k) == position


@pytest.mark.compiled
@pytest.mark.parametrize(("rows", "cols", "k"), [*SHAPES, (64, 64, 9), (64, 64, 64)])
@pytest.mark.parametrize("pool", ["XO-", "XXXXXXO", "X"])
def test_both_kernels_find_just_the_naive_lines(rows, cols, k, pool):
    from naughts._native import lines as kernel

    marks = "".join(random.choices(pool, k=rows * cols))
    found = kernel.find_lines(marks, rows, cols, k, "X")
    assert found == mirror.find_lines(marks, rows, cols, k, "X")
    assert sorted(found) == sorted(
        (line[0], line[1] - line[0])
        for line in reference.all_lines(rows, cols, k)
        if all(marks[cell] == "X" for cell in line)
    )


def test_the_known_counts():
    @cache
    def games(position):
        if position.winner() != "-":
            finals[position.winner()] += 1
            return Counter({(position.winner(), 9 - len(position.open_slots())): 1})
        return sum((games(position.play(c)) for c in position.open_slots()), Counter())

    finals = Counter()
    assert games(Position.empty()) == {
        ("X", 5): 1_440,
        ("O", 6): 5_328,
        ("X", 7): 47_952,
        ("O", 8): 72_576,
        ("X", 9): 127_872 - 46_080,
        ("D", 9): 46_080,
    }
    assert games.cache_info().currsize == 5_478
    assert finals == {"X": 626, "O": 316, "D": 16}


def parses(text):
    try:
        Position.parse(text)
    except ValueError:
        return False
    return True


def test_parse_accepts_just_the_positions_that_play_reaches():
    boards = map("".join, product("XO-", repeat=9))
    assert sorted(filter(parses, boards)) == reference.reachable()


@pytest.mark.parametrize(
    ("text", "k", "result"),
    [
        ("XXO/-O-/OX-", 3, "O"),
        ("XOX/OXO/OXX", 3, "X"),
        ("---/XO-/---", 3, "-"),
        ("XX-X/OO--/----/----", 3, "-"),
        ("OX--/O-X-/---X/----", 3, "X"),
        ("OX--/O-X-/---X/----", 4, "-"),
        ("--XX/X---/OO--/----", 3, "-"),
    ],
)
def test_mistakes_that_other_programs_made(backend, text, k, result):
    assert Position.parse(text, k=k).winner() == result


def test_joining_two_runs_wins(backend):
    assert Position.parse("XXX-XX/OO-OO-/O-----", k=5).play(3).winner() == "X"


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
        typed = [c for c in text.upper() if c in "XO-._"]
        assert marks_of(Position.parse(text)) == "".join(
            c if c in "XO" else "-" for c in typed
        )


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Position.empty(2), ValueError, "rows"),
        (lambda: Position.empty(3, 65), ValueError, "columns"),
        (lambda: Position.empty(10**5000), ValueError, "rows"),
        (lambda: Position.empty(3, 5, k=6), ValueError, "from 3 to 5, not 6"),
        (lambda: Position.empty(k=2), ValueError, "k on a 3x3 grid"),
        (lambda: Position.empty(3.0), TypeError, "not float"),
        (lambda: Position.parse(b"-" * 9), TypeError, "not bytes"),
        (lambda: Position(3, 3), TypeError, "Position.empty"),
        (lambda: Position.empty().play(-1), ValueError, "from 0 to 8, not -1"),
        (lambda: Position.empty().play(9), ValueError, "from 0 to 8, not 9"),
        (lambda: Position.empty().play("4"), TypeError, "not str"),
        (lambda: Position.empty().play(4).play(4), ValueError, "taken by X"),
        (lambda: Position.parse("XXX/OO-/---").play(8), ValueError, "over"),
    ],
)
def test_bad_arguments(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


def test_a_position_is_a_value():
    position = Position.empty(3, 4, k=4).play(5)
    assert (position.rows, position.cols, position.k) == (3, 4, 4)
    copies = [pickle.loads(pickle.dumps(position)), copy.deepcopy(position)]
    assert {position, eval(repr(position)), *copies} == {position}
    assert position != Position.parse(str(position), k=3)
    with pytest.raises(AttributeError):
        position.k = 3


def test_a_stored_pickle_opens():
    stored = (
        b"cfunctools\npartial\np0\n(c__builtin__\ngetattr\np1\n(cnaughts"
        b".position\nPosition\np2\nVparse\np3\ntp4\nRp5\ntp6\nRp7\n(g5\n(t(d"
        b"p8\nVk\np9\nI4\nsNtp10\nb(VXO--/-X--/----\np11\ntp12\nRp13\n."
    )
    assert pickle.loads(stored) == Position.parse("XO--/-X--/----", k=4)
