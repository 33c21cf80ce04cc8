"""Position.parse, on drawings: the game's own, and other people's."""

import io
import random
import sys
import textwrap

import pytest

from helpers import outcome
from naughts import Position
from naughts._terminal.drawing import show_grid
from naughts.position.reading._lists import read_rows


def played(rows, cols, moves):
    """A position up to that many random moves in, and its last move."""
    position, cell = Position.empty(rows, cols), None
    for _ in range(moves):
        if position.winner() == "-":
            position = position.play(cell := random.choice(position.open_slots()))
    return position, cell


@pytest.fixture
def drawn(monkeypatch, modern_console):
    def drawn(position, cell=None, columns=80, encoding="utf-8", is_terminal=False):
        stdout = io.TextIOWrapper(io.BytesIO(), encoding)
        stdout.isatty = lambda: is_terminal
        with monkeypatch.context() as patch:
            for name, value in {
                "COLUMNS": columns,
                "TERM": "xterm",
                "NO_COLOR": "",
            }.items():
                patch.setenv(name, str(value))
            patch.setattr(sys, "stdout", stdout)
            show_grid(position, cell)
        stdout.seek(0)
        return stdout.read()

    return drawn


@pytest.mark.parametrize(
    "shape", [(3, 3), (3, 9), (9, 4), (12, 12), (3, 26), (3, 30), (64, 64)]
)
@pytest.mark.parametrize("columns", [5, 20, 80, 250])
def test_what_the_game_draws(drawn, shape, columns):
    styles = [(0, "ascii", False), (5, "utf-8", True), (999, "utf-8", False)]
    if shape == (64, 64):
        styles = [(999, "utf-8", columns > 5)]
    for moves, encoding, is_terminal in styles:
        position, cell = played(*shape, moves)
        text = drawn(position, cell, columns, encoding, is_terminal)
        assert ("\x1b[" in text) == is_terminal
        for pasted in (text, text.strip(), textwrap.indent(text, "    ")):
            assert Position.parse(pasted) == position


@pytest.mark.parametrize("side", [3, 12])
@pytest.mark.parametrize("kept", [slice(1, None), slice(-1), slice(1, -1)])
def test_a_drawing_copied_without_its_column_labels(drawn, side, kept):
    position, cell = played(side, side, 999)
    assert Position.parse(drawn(position, cell).splitlines()[kept]) == position


@pytest.mark.parametrize("columns", [80, 20])
@pytest.mark.parametrize("side", [5, 12])
def test_a_drawing_with_a_row_left_out_is_refused(drawn, side, columns):
    text = drawn(Position.empty(side), columns=columns)
    with pytest.raises(ValueError, match="row 2 is missing"):
        Position.parse(text.replace("\n 2 ", "\n 3 "))


def test_a_drawing_that_stops_early_is_refused(drawn):
    text = drawn(Position.empty(12), columns=20)
    with pytest.raises(ValueError, match="stops at column 10"):
        Position.parse(text[: text.index("Columns 11")])
    with pytest.raises(ValueError, match="a line too many or too few"):
        Position.parse(text[: text.rindex("\n12")])
    text = drawn(Position.empty(5))
    with pytest.raises(ValueError, match="no bottom"):
        Position.parse(text[: text.index(" 5 │")])


def barred(join, left="", right="", rule=None, framed=False):
    def write(rows):
        lines = [left + join.join(row) + right for row in rows]
        if not rule:
            return "\n".join(lines)
        ruled = rule(lines[0])
        text = f"\n{ruled}\n".join(lines)
        return f"{ruled}\n{text}\n{ruled}" if framed else text

    return write


def crossed(line):
    return "".join("+" if character == "|" else "-" for character in line)


def dashed(line):
    return "-" * len(line)


def markdown(rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def roomy(rows):
    spacer = "|".join(["   "] * len(rows[0]))
    bands = [f"{spacer}\n {' | '.join(row)} \n{spacer}" for row in rows]
    return f"\n{dashed(spacer)}\n".join(bands)


STYLES = {
    "packed": lambda rows: "\n".join(rows),
    "spaced": lambda rows: "\n".join(map(" ".join, rows)),
    "slashes": lambda rows: "/".join(rows),
    "bars": barred("|"),
    "padded bars": barred(" | "),
    "even bars": barred(" | ", " ", " "),
    "closing bars": barred(" | ", right=" | "),
    "outer bars": barred("|", "|", "|"),
    "padded outer bars": barred(" | ", "| ", " |"),
    "crossed": barred("|", rule=crossed),
    "padded crossed": barred(" | ", " ", " ", crossed),
    "dashed": barred(" | ", rule=dashed),
    "barred rules": barred(" | ", " ", " ", lambda s: crossed(s).replace("+", "|")),
    "framed": barred(" | ", "| ", " |", crossed, framed=True),
    "framed in dashes": barred(" | ", "| ", " |", dashed, framed=True),
    "markdown": markdown,
    "roomy": roomy,
}
HABITS = {
    "as it is": str,
    "indented": lambda text: textwrap.indent(f"\n{text}\n", "    ", bool) + "    ",
    "trimmed": lambda text: "\n".join(map(str.rstrip, text.split("\n"))),
}


def may_be_ruled(style, position, blank):
    """Whether a row of blanks stands where a ruled line could."""
    rows = [not row.strip("-") for row in str(position).split("/")]
    if blank != "-" or "bars" not in style:
        return False
    if "outer" in style and rows[1] and 3 < position.rows != position.cols:
        return True
    return position.rows > 4 and (all(rows[1::2]) or all(rows[::2]))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("habit", HABITS)
def test_no_style_gives_another_grid(style, habit):
    """What is not read is refused. With dots for blanks, nothing is unclear."""
    for _ in range(150):
        rows = random.randint(3, 6)
        cols = random.choice([rows, random.randint(3, 6)])
        position, _ = played(rows, cols, random.randrange(rows * cols))
        # With spaces for blanks, these are the very text of another, packed grid.
        is_twin = style == "spaced" and (habit == "trimmed" or rows == 2 * cols - 1)
        for blank in "-." if is_twin else "-. ":
            text = STYLES[style](str(position).replace("-", blank).split("/"))
            result = outcome(Position.parse, text := HABITS[habit](text))
            if isinstance(result, Position):
                assert result == position, text
            else:
                assert result[0] is ValueError
                assert blank == " " or may_be_ruled(style, position, blank), text


@pytest.mark.parametrize("style", sorted(STYLES.keys() - {"spaced", "closing bars"}))
def test_every_3x3_is_read_with_spaces_for_blanks(style):
    for moves in [*range(10)] * 10:
        position, _ = played(3, 3, moves)
        text = STYLES[style](str(position).replace("-", " ").split("/"))
        assert Position.parse(text) == position, text


DASHED = {
    "between": lambda width: barred(" | ", rule=lambda _: " | ".join("-" * width)),
    "packed": lambda width: barred("|", rule=lambda _: "|".join("-" * width)),
    "around": lambda width: barred(
        " | ", "| ", " |", lambda _: "| - " * width + "|", framed=True
    ),
    "markdown": lambda _: lambda rows: markdown(rows).replace("---|", " - |"),
}


@pytest.mark.parametrize("style", DASHED)
@pytest.mark.parametrize("blank", " ._-")
def test_a_rule_of_single_dashes_is_never_taken_for_a_row(style, blank):
    for side in [3, 4, 5] * 60:
        pool = random.choice(["XO", "XO-", "XO------", "-"])
        rows = ["".join(random.choices(pool, k=side)) for _ in range(side)]
        text = DASHED[style](side)([row.replace("-", blank) for row in rows])
        result = outcome(read_rows, text)
        assert result == rows or "a blank row, or a ruled line" in result[1], text


@pytest.mark.parametrize(
    "rule", ["- | - | -", ":- | :-: | -:", ":-: | :-: | :-:", "-- | - | --", "-|-|-"]
)
@pytest.mark.parametrize("blank", " .")
def test_markdown_rules(rule, blank):
    text = f"| X | O | ? |\n| {rule} |\n| ? | X | ? |\n| ? | ? | ? |"
    assert str(Position.parse(text.replace("?", blank))) == "XO-/-X-/---"


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("X | O | X\n--- | --- | ---\nX | O | O\n- + - + -\nO | X | X", "XOX/XOO/OXX"),
        (
            "X | O | X\n. | . | .\nX | O | O\n. | . | .\nO | X | X",
            "XOX/---/XOO/---/OXX",
        ),
        ("1 X|O|X\n2 -|-|-\n3 X|O|O\n4 -|-|-\n5 O|X|X", "XOX/---/XOO/---/OXX"),
        ("XOX\n---\nXOO\n---\nOXX", "XOX/---/XOO/---/OXX"),
        ("| X | - | - |\n| - | - | - |\n| - | O | - |", "X--/---/-O-"),
        ("|X|-|-|-|\n|-|-|-|-|\n|-|O|-|-|\n|-|-|-|-|", "X---/----/-O--/----"),
        ("X|-|-\n-|-|-\n-|O|-\n-|-|-", "X--/---/-O-/---"),
        ("X|_|_\n_|_|_\n | |O", "X--/---/--O"),
        (
            "+-+-+-+\n|X| | |\n|-|-|-|\n| |O| |\n|-|-|-|\n| | | |\n+-+-+-+",
            "X--/-O-/---",
        ),
    ],
)
def test_dashes_that_are_evidently_a_rule_or_a_row(text, position):
    assert str(Position.parse(text)) == position


@pytest.mark.parametrize(
    "text",
    [
        " |X|O\n-|-|-\n |X| \n-|-|-\n | | ",
        "-|X|O\n-|X|-\n-|-|-",
        "|-|X|O|/|-|X|-|/|-|-|-|",
        "| - | X | O |\n|-|-|-|\n| - | X | - |\n| - | - | - |",
        "|   | X | O |\n| :---: | --- | ---: |\n|   | X |   |\n|   |   |   |",
        "   | X | O\n___|___|___\n   | X |\n___|___|___\n   |   |",
        "╔═╦═╦═╗\n║ ║x║o║\n╠═╬═╬═╣\n║ ║x║ ║\n╠═╬═╬═╣\n║ ║ ║ ║\n╚═╩═╩═╝",
        "  0   1   2\n0   | X | O\n  --+---+--\n1   | X |\n  --+---+--\n2   |   |",
        "  1 2 3\n1 . X O\n2 . X .\n3 . . .",
    ],
)
def test_other_peoples_drawings(text):
    assert str(Position.parse(text)) == "-XO/-X-/---"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X|O|X\n-|-|-\nX|O|O\n-|-|-\nO|X|X", "a blank row, or a ruled line"),
        ("X | O | X\n- | - | -\nX | O | O\n- | - | -\nO | X | X", "or a ruled line"),
        ("X | - | -\n- | - | -\n- | O | -\n- | - | -\n- | - | X", "or a ruled line"),
        ("| X | O | - |\n| - | - | - |\n| - | X | - |\n| - | - | - |", "a ruled line"),
        ("| X | X | O | X |\n| - | - | - | - |" + "\n| X | O | O | X |" * 2, "a ruled"),
        ("| X | O |   |\n| - | - | - |\n|   | X |   |", "or a ruled line"),
        (
            "X | O | X | \nX | O | O | \nO | X | X | ",
            "may be a frame",
        ),
        (" |X|O| | \n | |X| | \n | | | | ", "may be a frame"),
        ("| | | |\n|---|---|---|\n|X| | |\n| | | |\n| | | |", "only some rows"),
        ("X|O|X\nX|O\nO|X|X", "ragged: row 1 has 3 cells and row 2 has 2"),
        ("XO|-|-\n-|-|-\n-|-|X", "'XO' is not one cell"),
        ("x|o|a\n.|.|.\n.|.|.", "unknown mark 'a' in row 1"),
        ("x|o|ß\n.|.|.\n.|.|.", "unknown mark 'ß' in row 1"),
        ("1|2|3\n4|X|6\n7|8|9", "unknown mark '1' in row 1"),
        ("  1 2 3 4\n1 X O X\n2 X O O\n3 O X X", "4 columns have labels"),
        ("X O X\nX O O\nO X X\na b c d", "4 columns have labels"),
        ("1 2 3\n-┌-", "unknown mark '┌'"),
        ("+-+-+\n+-|-+", "only ruled lines"),
    ],
)
def test_the_cause_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        Position.parse(text)
