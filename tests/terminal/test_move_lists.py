import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import random_position
from naughts import Position
from naughts._match import Match
from naughts._terminal import wording
from naughts._terminal.move_lists import parse_match
from naughts._terminal.parsing import InvalidInputError
from naughts.position import positions_along

GOMOKU, CLASSIC = Position.empty(15, k=5), Position.empty()


@pytest.mark.parametrize(
    "text",
    [
        "h8 o9 i10",
        "h8o9i10",
        "H8, O9, I10.",
        "\ufeff h8\r\no9\ti10\xa0",
        "h8;o9;i10",
        "h8-o9-i10",
        "h8_o9_i10",
        "1. h8 o9 2. i10 black 0-1",
        "1. h8 o9 2. i10 1/2-1/2",
        "h8. o9. i10.",
        "['h8', 'o9', 'i10']",
        "1. X h8  2. O o9  3. X i10",
        "1.h8 2.o9 3.i10",
        "1. h8 o9 2. i10",
        "X: h8, O: o9, X: i10",
        "8,8 9,15 10,9",
        "(8, 8), (9, 15), (10, 9)",
        "8 8, 9 15, 10 9",
        "8 8 9 15 10 9",
        "8 8\r\n9 15\r\n10 9\r\n",
        "1. 8 8 2. 9 15 3. 10 9",
        "[[8, 8], [9, 15], [10, 9]]",
        "[112, 134, 143]",
        "[112,\n 134,\n 143,\n],",
        "[112 134 143]",
        "(112, 134, 143)",
    ],
)
def test_what_people_paste(text):
    assert parse_match(text, GOMOKU).moves == [112, 134, 143]


@pytest.mark.parametrize("tags", ["", '[Site "PlayOK"]\r\n[Result "1-0"]\r\n\r\n'])
@pytest.mark.parametrize(
    "text",
    [
        "1. h8 i9 2. i7 white 3. -- g9 1-0",
        "1. h8 i9 2. i7 black 3. g9 *",
        "1. h8 i9\n2. i7 g9\n3. White --\n",
    ],
)
def test_playok_has_choices_and_a_score_that_are_no_moves(tags, text):
    assert parse_match(tags + text, GOMOKU).moves == [112, 128, 98, 126]


@pytest.mark.parametrize(
    "text",
    ["5 1 9", "5,1,9", "519", "2,2 1,1 3,3", "2 2 1 1 3 3", "1. X 5 2. O 1 3. X 9"],
)
def test_3x3_also_has_cell_numbers(text):
    assert parse_match(text, CLASSIC).moves == [4, 0, 8]


@pytest.mark.parametrize(
    ("start", "cells"),
    [
        (CLASSIC, [4, 1, 8]),
        (CLASSIC, [1, 2]),
        (CLASSIC, [0]),
        (GOMOKU, [4, 1, 10, 8]),
        (Position.empty(9, 40), [359, 0]),
    ],
    ids=range(5),
)
def test_the_librarys_own_list_counts_from_0(start, cells):
    assert parse_match(str(cells), start).moves == cells


@pytest.mark.parametrize(
    ("start", "text"),
    [
        (GOMOKU, "4, 1, 10, 8"),
        (GOMOKU, "4 1 10 8"),
        (GOMOKU, "7,7,1\n7,8,2"),
        (GOMOKU, "7,7,1 7,8,2"),
        (GOMOKU, "1 8 8\n2 9 7"),
        (GOMOKU, "1 8 8 2 9 7"),
        (GOMOKU, "1 8,8\n2 9,7"),
        (CLASSIC, "1 2 2\n2 1 1"),
        (CLASSIC, "1,1,1\n1,2,2"),
        (CLASSIC, "1 b2\n2 c3"),
        (CLASSIC, "[4, 1, 8"),
    ],
    ids=range(11),
)
def test_numbers_that_may_not_be_pairs_are_refused(start, text):
    with pytest.raises(InvalidInputError, match="not clearly pairs of a row and a col"):
        parse_match(text, start)


@pytest.mark.parametrize("shape", [(3, 3, 3), (26, 26, 26), (9, 40, 9)], ids=str)
def test_the_games_own_list_reads_back(shape):
    start = end = random_position(*shape, moves=1)
    moves = []
    for cell in reversed(start.open_slots()):
        if end.winner() == "-":
            end, moves = end.play(cell), [*moves, cell]
    assert parse_match(wording.moves(Match(end, moves)), start).moves == moves


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a1 b2 a1", "move 3, 'a1', cannot be played. .* already taken by X"),
        ("a1 d1", "move 2, 'd1', .* no column d"),
        ("a1 b2 oops", "move 3, 'oops', .* not a valid move"),
        ("a1 b1 a2 b2 a3 b3", "move 6, 'b3', .* already over"),
        ("1. X a1 2. X b2", "move 2, 'b2', .* O's turn"),
        ("3. X a1 4. O b2", "begin at number 3, but move 1 is next"),
        ("1,2 3,4", "move 2, '3,4', .* no column 4"),
        ("1 3", "two cells, or a row and a column"),
        ("4 0", "move 2, '0', .* cells are 1 to 9"),
        ("[5, 1, 9]", "move 3, '9', .* in brackets, they are 0 to 8"),
        ("[4 1 -1]", "move 3, '-1', .* in brackets, they are 0 to 8"),
        ("5 -1", "move 2, '-1', .* no cell -1"),
        ("1 5\n2 9", "move 1, '1 5', .* no column 5"),
        ("1. 5. 9.", "with a dot may count a move, or be one"),
        ("5 1. 9", "missing before '1.'"),
        ("1. b2 2. c3 4. a1", "missing before '4.'"),
        ("1. b2 c3 2. a1 3. a2 a3", "missing before '3.'"),
        ("a" + "9" * 10**5, "move 1, .* not a valid move"),
    ],
    ids=range(18),
)
def test_an_illegal_move_is_named_with_its_number(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse_match(text, CLASSIC)


@given(st.text("abox123 ,.()\x1b", max_size=9))
def test_any_text_gives_legal_moves_or_a_plain_message(reached, text):
    try:
        moves, message = parse_match(text, CLASSIC).moves, ""
    except InvalidInputError as error:
        moves, message = [], str(error)
    reached(message)
    assert message.isprintable()
    assert len(positions_along(CLASSIC, moves)) == len(moves) + 1


def test_a_printed_row_of_sample_games():
    assert parse_match("[ 0  3  1  4  2 -1 -1 -1 -1]", CLASSIC).moves == [0, 3, 1, 4, 2]
    with pytest.raises(InvalidInputError, match="no such cell"):
        parse_match("[0 3 -1]", CLASSIC)
