import copy
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import naughts
from helpers import outcome
from naughts import hw5


def naive(grades, life, sleep):
    return [name for name in dict.fromkeys(grades) if name in life and name in sleep]


@pytest.mark.parametrize(
    ("grades", "life", "sleep", "common"),
    [
        ("Harry Hermione", "Harry Ron", "Hermione Ron", ""),
        ("Aragorn Frodo Gandalf", "Aragorn Gandalf Gimli", "Gandalf Pippin", "Gandalf"),
        ("Zelda", "", "Ganondorf Link Zelda", ""),
        ("Mary Spock Sue", "Kirk Mary Sue", "Mary Sue", "Mary Sue"),
        ("Al Bo Cy", "Bo Cy Al", "Al Bo Cy", "Al Bo Cy"),
        ("Astor Ástor béatrice bernard", "bernard", "bernard", "bernard"),
        ("Cy Al Cy Bo Al", "Al Al Cy", "Cy Al Al", "Cy Al"),
        ("al", "Al", "al", ""),
    ],
)
def test_examples(library, grades, life, sleep, common):
    found = library.wizards(
        grades=grades.split(), life=life.split(), sleep=sleep.split()
    )
    assert found == common.split()


# Every string width, and stems that end on each side of the eighth character.
awkward_names = st.builds(
    str.__add__,
    st.sampled_from(["", "Harriet", "Hermione", "Hermione Gr", "ÿÿÿÿÿÿÿ", "Ğ"]),
    st.text("\0aÿĀā\ud800🙂", max_size=2),
)


@given(st.data(), st.lists(awkward_names, min_size=1, max_size=12))
def test_agrees_with_the_naive_answer(library, reached, data, pool):
    picks = st.lists(st.sampled_from(pool), min_size=data.draw(st.integers(0, 12)))
    lists = [data.draw(picks) for _ in range(3)]
    reached(len(naive(*lists)) > 1)
    for arrange in (list, tuple, sorted):
        arguments = [arrange(names) for names in lists]
        before = copy.deepcopy(arguments)
        assert library.wizards(*arguments) == naive(*arguments)
        assert arguments == before


@pytest.mark.parametrize("stem", ["", "Student number "])
@pytest.mark.parametrize("misplaced", [None, 0, 511, 512, 513, 1024, 1199])
@pytest.mark.parametrize("which", range(3))
def test_long_lists_with_one_name_out_of_place(library, stem, misplaced, which):
    lists = [
        sorted(f"{stem}{random.randrange(500)}" for _ in range(1200)) for _ in range(3)
    ]
    if misplaced is not None:
        lists[which][misplaced] = random.choice(naive(*lists)[:5])
    assert library.wizards(*lists) == naive(*lists)


@pytest.mark.parametrize("letter", "aé🙂")
def test_names_that_differ_in_any_one_place_do_not_match(library, letter):
    for length in range(1, 27):
        name = letter * length
        assert library.wizards([name], [letter * length], [letter * length]) == [name]
        for at in range(length):
            other = name[:at] + "b" + name[at + 1 :]
            assert library.wizards([name], [other], [name]) == []
            assert library.wizards([name], [name], [other]) == []


def test_a_name_out_of_place_beyond_the_other_lists_is_found(library):
    long = [f"B{number:04}" for number in range(1000)] + ["A"]
    assert library.wizards(["A"], ["A"], long) == ["A"]


def test_subclasses_match_by_their_text_and_are_returned_as_they_are(library):
    class Contrary(str):
        def refuse(self, *_):
            raise AssertionError("only the text may be used")

        __eq__ = __lt__ = __gt__ = __hash__ = __str__ = refuse

    al = Contrary("Al")
    (found,) = library.wizards([Contrary("Bo"), al], ["Al", "Cy"], [Contrary("Al")])
    assert found is al


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Al", [], []), "grades must be a list of names, not str"),
        (([], None, []), "life must be a list of names, not NoneType"),
        (([], [], ["Al", 3]), r"sleep\[1\] must be a string, not int"),
        ((["Al"], ["Al"], ["Al", None]), r"sleep\[1\] must be a string"),
        ((["Al"] * 300 + [b"Al"], [], []), r"grades\[300\] must be a string"),
    ],
)
def test_wrong_types(library, arguments, message):
    with pytest.raises(TypeError, match=message):
        library.wizards(*arguments)


anything = st.text("ab", max_size=2) | st.none() | st.integers() | st.binary()


@st.composite
def three_lists_or_not(draw):
    """Names that often match; half the time, a name or a list is something else."""
    names = st.lists(st.sampled_from(["", "a", "ab"]), min_size=2, max_size=6)
    arguments = [draw(names) for _ in range(3)]
    if draw(st.booleans()):
        spoilt = draw(st.sampled_from([arguments, *arguments]))
        spoilt[draw(st.integers(0, len(spoilt) - 1))] = draw(anything)
    return arguments


@pytest.mark.compiled
@given(three_lists_or_not())
def test_backends_agree_on_anything(reached, arguments):
    result = outcome(naughts.wizards, *arguments)
    reached(isinstance(result, list) and result)
    assert result == outcome(hw5.wizards, *arguments)
