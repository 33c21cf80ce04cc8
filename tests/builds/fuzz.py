"""Fuzz a reader of what users bring: python tests/builds/fuzz.py READER [OPTION ...]

It must refuse with a short, plain ValueError, or give what reads back the same. The
options are libFuzzer's, or a file that a failed run has left.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import atheris

with atheris.instrument_imports(include=["naughts"]):
    from naughts import Position
    from naughts._match import saved_form
    from naughts._terminal.move_lists import parse_match
    from naughts._terminal.records import read_record
    from naughts.cli import _gomocup
    from naughts.opponent import Advice
    from naughts.position import positions_along

LONGEST_MESSAGE = 1200  # Two quotations, with every character escaped.
GRIDS = Position.empty(), Position.empty(15, k=5), Position.empty(4, 30, k=4)


def text_of(data):
    return data.decode(errors="surrogateescape")  # As Python reads an argument.


def boards(data):
    position = Position.parse(text_of(data))
    assert answered(Position.parse, str(position)) == position


def moves(data):
    start = GRIDS[len(data) % len(GRIDS)]
    cells = parse_match(text_of(data), start).moves
    pairs = " ".join(f"({c // start.cols + 1},{c % start.cols + 1})" for c in cells)
    assert answered(parse_match, pairs, start).moves == cells
    answered(positions_along, start, cells)


def saves(data):
    written = saved_form.as_bytes(saved_form.from_bytes(data))
    assert saved_form.as_bytes(answered(saved_form.from_bytes, written)) == written


def records(data):
    file = SimpleNamespace(path="game", content=lambda: data)
    if record := read_record(file):
        check_message(record[1])
        answered(saved_form.from_bytes, saved_form.as_bytes(record[0]))


def protocol(data):
    lines = text_of(data).splitlines()
    replies = answered(list, _gomocup.Session(3, "1").replies(lines))
    assert len(replies) <= len(lines)
    for reply in replies:
        check_message(reply)


EXAMPLES = {
    boards: [
        "XO-/-X-/---",
        " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   | O ",
        "  a b c\n1 X . .\n2 . O .\n3 . . .",
        "┌─┬─┬─┐\n│X│ │ │\n├─┼─┼─┤\n│ │O│ │\n├─┼─┼─┤\n│ │ │ │\n└─┴─┴─┘",
        "[[1, 0, 0], [0, -1, 0], [0, 0, 0]]",
        "['X', '-', '-', '-', 'O', '-', '-', '-', '-']",
    ],
    moves: [
        "1. X b2  2. O a1",
        "b2a1c3",
        "(2, 2); (1, 1)",
        "5 1 9",
        "1. b2 white 2. -- a1 1-0",
    ],
    saves: [(Path(__file__).parents[1] / "stored/save-version-1.json").read_text()],
    records: [
        "Piskvorky 20x15, 11:11, 0\n3,2,0\n20,15,9\nA.zip\n-1\n1,Renju\n",
        "(;GM[4]SZ[9:7]RU[1]AB[aa:ab]AW[cc]PL[W]C[\\]];W[dd](;B[ee])(;B[ff]))",
    ],
    protocol: [
        "START 5 5\nyxboard\n1,1,2\ndone\nINFO max_node 9\nyxstop",
        "SWAP2BOARD\n1,1\nDONE",
        "START 5\nBEGIN\nTURN 1,1\nTAKEBACK 1,1\nRESTART\nABOUT\nEND",
        "RECTSTART 4,6\nBOARD\n1,1,1\n2,2,2\nDONE\nINFO rule 0\nINFO max_memory 9",
        "INFO timeout_turn 9\nINFO timeout_match 9\nINFO time_left 9\nSTART 3\nBEGIN",
    ],
}


def answered(function, *arguments):
    try:
        return function(*arguments)
    except ValueError as error:
        raise AssertionError("this must not be refused") from error


def check_message(message):
    assert message.isprintable(), ascii(message)
    assert len(message) < LONGEST_MESSAGE, message


def fuzz(name, *options):
    def attempt(data):
        try:
            reader(data)
        except UnicodeError:
            raise
        except ValueError as error:
            check_message(str(error))

    reader = {reader.__name__: reader for reader in EXAMPLES}[name]
    # To search would take nearly all the time.
    _gomocup.advise = lambda position, *_: Advice(position.open_slots()[0])
    _gomocup.new_searcher = lambda _: None
    with TemporaryDirectory() as corpus:
        for number, example in enumerate(EXAMPLES[reader]):
            Path(corpus, str(number)).write_bytes(example.encode())
        is_replay = any(not option.startswith("-") for option in options)
        atheris.Setup([name, *options, *[corpus] * (not is_replay)], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    fuzz(*sys.argv[1:])
