import pytest

from naughts import Position
from naughts._match.openings import even_openings


def test_ten_different_openings_of_two_marks_a_side():
    openings = even_openings(Position.empty(15, k=5).play(0))
    assert len({opening.canonical() for opening in openings}) == 10
    assert {(p.marks.count("X"), p.marks.count("O")) for p in openings} == {(2, 2)}


def test_a_larger_grid_has_them_at_its_centre():
    small, large = (even_openings(Position.empty(*s, k=5)) for s in [(15,), (19, 21)])
    for inner, outer in zip(small, large, strict=True):
        rows = str(outer).split("/")[2:-2]
        assert "/".join(row[3:-3] for row in rows) == str(inner)


@pytest.mark.parametrize("shape", [(3, 3, 3), (15, 15, 6), (14, 20, 5), (20, 14, 5)])
def test_other_games_have_none(shape):
    assert even_openings(Position.empty(*shape[:2], k=shape[2])) == []
