import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import SHAPES, random_position
from naughts import Position
from naughts._match import Match
from naughts._match.files import MAX_BYTES
from naughts._match.saved_form import as_bytes, from_bytes

STORED = (Path(__file__).parents[1] / "stored/save-version-1.json").read_bytes()
FIELDS = json.loads(STORED)


def changed(**fields):
    return json.dumps(FIELDS | fields).encode()


def test_version_1_opens_whole():
    match = from_bytes(STORED)
    assert match.position == Position.parse("XX--/-O--/----", k=4)
    assert (match.moves, match.undone) == ([5, 1], [(6, "O"), (2, "X")])
    assert match.players == {"X": "medium", "O": "human"}
    assert (match.chooser.seconds, match.chooser.seed) == (0.5, 7)
    assert as_bytes(match) == STORED


@pytest.mark.parametrize("shape", [*SHAPES, (64, 64, 64)])
def test_any_match_comes_back(shape):
    match = Match(random_position(*shape, moves=3))
    for cell in random.sample(cells := match.position.open_slots(), len(cells)):
        if not match.is_over:
            match.play(cell, match.position.to_move)
    for turn in (len(match.moves), random.randrange(len(match.moves)), 0):
        match.go_to(turn)
        opened = from_bytes(content := as_bytes(match))
        assert (opened.position, opened.history) == (match.position, match.history)
        assert len(content) < MAX_BYTES / 30


@pytest.mark.parametrize("undone", [[], [6, 2]])
def test_a_resignation_comes_back(undone):
    match = from_bytes(as_bytes(from_bytes(changed(resigned="O", undone=undone))))
    assert (match.result, match.is_over, match.moves) == ("X", not undone, [5, 1])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_went_through_an_editor(encoding):
    edits = {"note": "é", "players": {"O": "Human", "X": " medium"}}
    text = json.dumps(FIELDS | edits, indent=4, sort_keys=True)
    assert as_bytes(from_bytes(text.replace("\n", "\r\n").encode(encoding))) == STORED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (STORED[:-9], r"JSON is invalid \(.*line 10"),
        (b"\xff\x00\xfe", "JSON is invalid"),
        (b"[" * 500_000, "JSON is invalid"),
        (b"[]", "not a saved game"),
        (b'{"version": 2}', "not a saved game"),
        (b'{"format": "naughts game", "version": 2}', "newer naughts.* is 2"),
        (b'{"format": "naughts game", "version": 1}', '"start" is missing'),
        (changed(version=True), '"version" must be'),
        (changed(k="4"), '"k" must be a whole number'),
        (changed(k=5), "k on a 3x4 grid"),
        (changed(start="XX-/---/---", k=3), "impossible counts"),
        (changed(moves=[5, 5]), "move 2 cannot be played"),
        (changed(moves=[True]), "move 1 is True, not a cell"),
        (changed(undone=[12]), "move 3 cannot be played: .* 0 to 11"),
        (changed(undone=[6, 2, 7, 3, -1]), "move 7 is -1, not a cell"),
        (changed(undone=[6, 2, 7, 3, 8]), "move 7 cannot be played: .*over"),
        (changed(players={"X": "human"}), "O must be one of human, "),
        (changed(resigned="D"), '"resigned" must be "X" or "O"'),
        (changed(resigned=[]), '"resigned" must be "X" or "O"'),
        (changed(resigned="O", undone=[6, 2, 7, 3]), "no other end"),
        (changed(think=float("nan")), '"think" must be a finite'),
        (changed(think=10**400), '"think" must be a finite'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(content, cause):
    with pytest.raises(ValueError, match=cause):
        from_bytes(content)


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
values = scalars | st.lists(scalars) | st.dictionaries(st.sampled_from("XO"), scalars)


@given(st.sampled_from(sorted(FIELDS)), values | st.integers(3, 4))
def test_any_value_in_any_field_opens_or_is_refused_in_one_line(reached, key, value):
    try:
        outcome = json.loads(as_bytes(from_bytes(changed(**{key: value}))))
    except ValueError as error:
        outcome = str(error)
    reached(is_refused := isinstance(outcome, str))
    assert outcome.isprintable() if is_refused else outcome[key] == pytest.approx(value)
