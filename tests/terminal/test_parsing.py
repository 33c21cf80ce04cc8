import argparse
import re
import unicodedata
from decimal import Decimal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from inputs import any_text, in_and_around, joined, numerals
from naughts import Position
from naughts._terminal.parsing import (
    parse_choice,
    parse_command,
    parse_move,
    parse_size,
)
from naughts.cli._options import whole_count
from naughts.game import InvalidInputError

CLASSIC, WIDE = Position.empty(), Position.empty(6, 12)


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("1", "begin"),
        (" BEGIN ", "begin"),
        ("b", "begin"),
        ("2\r", "quit"),
        ("Q", "quit"),
        ("Begin the game", "begin"),
        ("1. Begin the game", "begin"),
        ("1.", "begin"),
        ("quit the game", "quit"),
        ("2 quit  game", "quit"),
    ],
)
def test_choices(text, choice):
    assert parse_choice(text) == choice


@pytest.mark.parametrize("text", ["1. Quit the game", "2 begin", "1 2", "the game"])
def test_a_choice_that_is_both_or_neither(text):
    with pytest.raises(InvalidInputError, match="not a valid choice"):
        parse_choice(text)


def test_the_menus_words_quit_in_place_of_a_move_too():
    assert parse_command("Quit the game") == "quit"


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("", (3, 3, 3)),
        ("4", (4, 4, 3)),
        ("6 X 6", (6, 6, 3)),
        ("4×6", (4, 6, 3)),
        ("15x15 k=5", (15, 15, 5)),
        (" GOMOKU", (15, 15, 5)),
        ("  15 ,  K = 5 ", (15, 15, 5)),
        ("\u0664x\uff16", (4, 6, 3)),
    ],
)
def test_sizes(text, size):
    assert parse_size(text) == Position.empty(*size[:2], k=size[2])


@pytest.mark.parametrize(
    "text", ["2 3", "2,3", "(2, 3)", " ( 2 ,3 ) ", "2\t 3", "6", "c2", " C 2", "(c, 2)"]
)
def test_moves(text):
    assert parse_move(text, CLASSIC) == 5


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_choice, "", "not a valid choice"),
        (parse_choice, "3", "'3' is not a valid choice"),
        (parse_size, "2", "from 3 to 64, not 2"),
        (parse_size, "3x0", "columns must be"),
        (parse_size, "4 k=0", "k on a 4x4 grid"),
        (parse_size, "4x", "Try 3"),
        (parse_size, "3\u00b2", "Try 3"),
        (lambda text: parse_move(text, CLASSIC), "0", "no cell 0"),
        (lambda text: parse_move(text, CLASSIC), "0 0", "no row 0"),
        (lambda text: parse_move(text, CLASSIC), "-1 2", "no row -1"),
        (lambda text: parse_move(text, CLASSIC), "1 4", "no column 4"),
        (lambda text: parse_move(text, CLASSIC), "a", "'a' is not a valid move"),
        (lambda text: parse_move(text, CLASSIC), "1 2 3", "not a valid move"),
        (lambda text: parse_move(text, CLASSIC), "d1", "columns are a to c"),
        (lambda text: parse_move(text, CLASSIC), "a0", "no row 0"),
        (lambda text: parse_move(text, Position.empty(27)), "a1", "has no letters"),
        (lambda text: parse_move(text, WIDE), "2", "a row and a column"),
        (lambda text: parse_move(text, WIDE), "7 1", "rows are 1 to 6"),
    ],
)
def test_errors_name_the_cause(parse, text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse(text)


blank = ["", " ", "\t "]
choices = joined(blank, ["1", "2", "b", "Q", "begin", "Quit", "BEGIN"], blank)
sizes = joined(
    blank,
    numerals(5, 64),
    st.just("") | joined(blank, ["x", "X", "×"], blank, numerals(3, 64)),
    st.just("") | joined([" ", ", "], ["k=", "K = ", "k"], numerals(3, 5)),
)
pairs = joined(blank, numerals(1, 6), [" ", ",", " , ", "\t"], numerals(1, 12), blank)
lettered = joined(blank, list("abcLH"), blank, numerals(1, 6), blank)
moves = pairs | lettered | joined(["("], pairs, [")"])
game_counts = st.builds(
    format, st.integers(0, 10**18), st.sampled_from("d,_")
) | joined(numerals(1, 99), ["", ".5", ".25"], ["e", "E", "e+"], numerals(2, 16))


def numbers_in(text):
    digits = [
        "".join(str(unicodedata.digit(c)) for c in n) for n in re.findall(r"\d+", text)
    ]
    return [int(number) for number in digits]


def answer_or_none(parse, *arguments, error=InvalidInputError):
    try:
        return parse(*arguments)
    except error as refusal:
        message = str(refusal)
    assert message.isprintable()
    assert len(message) < 600
    return None


@given(in_and_around(choices))
@example("q")
def test_any_choice(reached, text):
    reached(choice := answer_or_none(parse_choice, text))
    if choice:
        number, words = "12"[choice == "quit"], f"{choice[0]}|{choice}( the)?( game)?"
        form = rf"{number}\.?|({number}(\. ?| ))?({words})"
        assert re.fullmatch(form, " ".join(text.lower().split()))


@given(in_and_around(sizes))
@example("4x\u0663k=4")
def test_any_size(reached, text):
    reached(size := answer_or_none(parse_size, text))
    if size:
        sides, _, k = text.lower().partition("k")
        sides, k = numbers_in(sides) or [3], numbers_in(k) or [3]
        assert size == Position.empty(sides[0], sides[-1], k=k[0])


@given(in_and_around(moves))
@example("(\u0663,12)")
def test_any_move(reached, text):
    cell = answer_or_none(parse_move, text, WIDE)
    reached(cell is not None)
    if cell is not None:
        letters = [ord(c) - ord("a") + 1 for c in text.lower() if c.isalpha()]
        assert numbers_in(text) + letters == [cell // 12 + 1, cell % 12 + 1]
        assert "-" not in text


@given(in_and_around(game_counts))
@example("1.2e\u0663")
def test_any_game_count(reached, text):
    count = answer_or_none(whole_count, text, error=argparse.ArgumentTypeError)
    reached(count is not None)
    if count is not None:
        assert count == Decimal(text.replace(",", ""))


@given(choices, sizes, moves, game_counts)
def test_no_valid_form_is_refused(choice, size, move, count):
    assert answer_or_none(parse_choice, choice)
    assert answer_or_none(parse_size, size)
    assert answer_or_none(parse_move, move, WIDE) is not None
    assert whole_count(count) == Decimal(count.replace(",", ""))


@given(any_text)
def test_any_position_is_refused_in_plain_text(text):
    assert answer_or_none(Position.parse, f"{text}/?", error=ValueError) is None
