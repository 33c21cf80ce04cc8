import copy
import pickle
import random
import weakref
import xml.etree.ElementTree as ET
from collections import Counter
from functools import cache
from itertools import product

import pytest

import reference
from helpers import SHAPES, outcome, twin_of
from naughts import Position, simulate, winner
from naughts._pure.core import lines as mirror
from naughts.position import with_marks


@pytest.mark.compiled
@pytest.mark.parametrize(("rows", "cols", "k"), [*SHAPES, (64, 64, 9), (64, 64, 64)])
@pytest.mark.parametrize("pool", ["XO-", "XXXXXXO", "X"])
def test_both_kernels_find_just_the_naive_lines(rows, cols, k, pool):
    kernel = twin_of("core", "cython")

    marks = "".join(random.choices(pool, k=rows * cols))
    position = with_marks(Position.empty(rows, cols, k=k), marks)
    for possible, wanted in ((False, "X"), (True, "X-")):
        found = kernel.find_lines(position, "X", possible)
        assert found == mirror.find_lines(position, "X", possible)
        assert sorted(found) == sorted(
            (line[0], line[1] - line[0])
            for line in reference.all_lines(rows, cols, k)
            if all(marks[cell] in wanted for cell in line)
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


def test_parse_accepts_just_the_positions_that_play_reaches():
    def parses(text):
        return isinstance(outcome(Position.parse, text), Position)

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
    assert weakref.ref(position)() is position
    for name in ("k", "marks", "to_move", "anything"):
        with pytest.raises(AttributeError):
            setattr(position, name, 3)


def test_marks_are_a_board_for_the_five_functions():
    position = Position.parse("XXO/-O-/OX-")
    assert (position.marks, winner(position.marks)) == ("XXO-O-OX-", "O")
    assert Position.empty(9, 8).play(70).marks == "-" * 70 + "X-"


def test_a_subclass_keeps_its_class_and_cannot_mislead_the_kernels():
    class Endless(Position):
        def winner(self):
            return "-"

    full = Endless.parse("XOX/XOO/OX-").play(8)
    assert type(full) is Endless
    assert simulate(5, full).draws == 5


def test_a_notebook_gets_a_picture():
    svg = ET.fromstring(Position.parse("XXX-/OO--/----")._repr_svg_())
    assert svg.get("viewBox") == "0 0 40 30"
    cells = {
        group.get("transform"): [shape.tag.split("}")[1] for shape in group]
        for group in svg.findall("{*}g")
    }
    assert cells == {
        **{f"translate({x} 0)": ["rect", "path"] for x in (0, 10, 20)},
        **{f"translate({x} 10)": ["circle"] for x in (0, 10)},
    }
