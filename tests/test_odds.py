import dataclasses
import re
from fractions import Fraction

import pytest

import reference
from helpers import interrupt, python, random_position
from naughts import Odds, Position, exact_odds


@pytest.mark.parametrize(
    ("rows", "cols", "k", "known"),
    [
        (3, 3, 3, "737/1260 121/420 8/63"),
        (3, 4, 3, "2774/4725 19886/51975 1/33"),
        (4, 4, 3, "3705763/6306300 2591717/6306300 1/715"),
        (4, 4, 4, "23768/75075 60191/225225 206/495"),
    ],
)
def test_known_odds(backend, rows, cols, k, known):
    odds = exact_odds(Position.empty(rows, cols, k=k))
    assert odds == Odds(*map(Fraction, known.split()))


@pytest.mark.compiled
@pytest.mark.slow
def test_the_empty_5x5_in_under_a_gigabyte():
    script = (
        "import resource, naughts\n"
        "print(*vars(naughts.exact_odds(naughts.Position.empty(5, k=4))).values())\n"
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    *odds, kilobytes = python("-c", script).stdout.split()
    assert odds == [
        "777420641323/1472412942000",
        "598854095657/1472412942000",
        "339543/5200300",
    ]
    assert int(kilobytes) < 1_000_000


@pytest.mark.parametrize(
    "shape", [(3, 3, 3), (3, 5, 3), (5, 4, 4), (6, 6, 5), (9, 9, 7)]
)
@pytest.mark.parametrize("open_cells", range(1, 8))
def test_against_a_naive_recursion(backend, shape, open_cells):
    position = random_position(*shape, moves=shape[0] * shape[1] - open_cells)
    endings = reference.endings(position.marks, *shape)
    naive = [sum(p for (r, _), p in endings.items() if r == result) for result in "XOD"]
    assert exact_odds(position) == Odds(*naive)


def test_a_finished_game_is_certain_on_any_grid():
    position = Position.empty(9)
    for cell in (0, 9, 1, 10, 2):
        position = position.play(cell)
    assert exact_odds(position) == Odds(1, 0, 0)
    drawn = dataclasses.astuple(exact_odds(Position.parse("OXO/XXO/XOX")))
    assert drawn == (0, 0, 1)
    assert all(type(chance) is Fraction for chance in drawn)


def test_the_default_position():
    assert exact_odds() == exact_odds(Position.empty(3))


def test_refusals():
    with pytest.raises(ValueError, match=r"at most 25 open cells, not 26.*simulate"):
        exact_odds(Position.empty(3, 9).play(0))
    with pytest.raises(TypeError, match="must be a Position, not str"):
        exact_odds("---------")


def test_ctrl_c():
    """It stops inside the kernel, unless it comes just as the kernel returns."""
    tries = ["naughts.exact_odds(naughts.Position.empty(5, k=4))"] * 3
    assert any(re.search(r"in .*count_line_free", interrupt(t)) for t in tries)
