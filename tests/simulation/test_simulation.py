import math
import random
from collections import Counter
from itertools import pairwise

import pytest

import reference
from helpers import assert_near, random_position
from naughts import Position, Rate, Tally, exact_odds, simulate
from naughts._backend import kernels
from naughts._pure.core import sfc64
from naughts._pure.simulation import windows as mirror
from naughts.simulation import _methods

SIX = Position.empty(6, k=4)


@pytest.fixture(params=["bisection", "windows"])
def method(request, monkeypatch):
    """Play by each method in turn, whichever would be quicker."""
    monkeypatch.setattr(_methods, "_CLASSIC", None)
    monkeypatch.setattr(_methods, "method_for", lambda *_: (request.param, 30_000))


def assert_matches_plain_recursion(position, games):
    tally, odds = simulate(games, position, seed=1), exact_odds(position)
    assert tally.games == games
    for result in ("x_wins", "o_wins", "draws"):
        assert_near(getattr(tally, result), games, getattr(odds, result))

    shape, lengths = (position.rows, position.cols, position.k), Counter()
    for (_, length), chance in reference.endings(position.marks, *shape).items():
        lengths[length] += chance
    assert set(tally.lengths) == set(lengths)
    for length, chance in lengths.items():
        assert_near(tally.lengths[length], games, chance)


@pytest.mark.compiled
def test_the_empty_3x3_matches_plain_recursion():
    assert_matches_plain_recursion(Position.empty(), 50_000_000)


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("text", "k"),
    [
        ("---/---/---", 3),
        ("---/-X-/---", 3),
        ("-O-/-X-/---", 3),
        ("X---/-O--/----", 3),
        ("X--O/-OX-/O--X/X---", 4),
        ("XO-/--X/O--/-X-/O-X", 4),
        ("XXX-X-X-X/OO-OO-O-O/XOXOOXOX-", 8),
        ("XOX/OXO/-X-", 3),
        ("XOX/OOX/X--", 3),
        ("XOX/OXO/OX-", 3),
        ("XOX/XOO/OX-", 3),
    ],
)
def test_outcomes_and_lengths_match_plain_recursion(method, text, k):
    assert_matches_plain_recursion(Position.parse(text, k=k), 3_000_000)


@pytest.mark.compiled
@pytest.mark.parametrize(
    "shape", [(6, 6, 4), (15, 15, 5), (3, 64, 6), (20, 20, 10), (64, 5, 4)], ids=str
)
def test_the_methods_agree_on_grids_too_large_to_count(monkeypatch, shape):
    position, games, tallies = random_position(*shape, moves=5), 100_000, []
    for plan in ("bisection", 30_000), ("windows", 30_000):
        monkeypatch.setattr(_methods, "method_for", lambda *_, plan=plan: plan)
        tallies.append(simulate(games, position, seed=1))
    a, b = (tally.lengths for tally in tallies)
    cells = [(a[n] - b[n]) ** 2 / (a[n] + b[n]) for n in a if a[n] + b[n] > 50]
    assert sum(cells) < len(cells) + 5 * math.sqrt(2 * len(cells))  # Chi-squared.
    assert abs(tallies[0].x_wins - tallies[1].x_wins) < 4.5 * math.sqrt(games / 2)


@pytest.mark.parametrize(
    ("side", "k", "games", "chosen"),
    [
        (3, 3, 1, "classic"),
        (6, 4, 10**6, "bisection"),
        (15, 5, 1000, "bisection"),
        (64, 64, 1000, "bisection"),
        (15, 5, 10, "windows"),
        (64, 3, 10**6, "windows"),
    ],
)
def test_only_few_or_short_games_go_move_by_move(side, k, games, chosen):
    rules = Position.empty(side, k=k), "random", "random"
    assert _methods.for_counting(*rules, 0, games, None).method == chosen


@pytest.mark.parametrize("shape", [(3, 3, 3), (4, 7, 4), (7, 3, 5), (18, 5, 4)])
def test_the_mirror_plays_real_games(shape):
    """Replay its draws under the naive rules."""
    start = random_position(*shape, moves=3)
    dice, cells, wins = sfc64.Dice(7, 0), start.open_slots(), Counter()
    for _ in range(30):
        marks, last = start.marks, len(cells)
        while reference.winner(marks, *shape) == "-":
            pick, last = dice.roll(last), last - 1
            cells[last], cells[pick] = cells[pick], cells[last]
            marks = reference.children(marks)[cells[last]]
        wins[len(cells) - last] += reference.winner(marks, *shape) != "D"
    played = mirror.play_block(start, (0, 0), 7, 0, 30, None)
    assert played == [wins[move] for move in range(len(cells) + 1)]


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("shape", "games"),
    [
        ((3, 3, 3), 10**6), ((3, 4, 3), 6_000), ((6, 6, 4), 2_000), ((15, 15, 5), 300),
        ((16, 16, 8), 100), ((17, 3, 9), 500), ((3, 64, 10), 100), ((40, 64, 11), 30),
        ((64, 64, 8), 40), ((64, 64, 64), 2),
    ],
    ids=str,
)  # fmt: skip
def test_backends_and_instruction_sets_agree(everywhere, shape, games):
    empty = Position.empty(*shape[:2], k=shape[2])
    pure, *compiled = everywhere(lambda: simulate(games, empty, seed=-5, threads=1))
    assert all(tally == pure for tally in compiled)
    begun = random_position(*shape, moves=5)
    pure, *compiled = everywhere(lambda: simulate(1 + games // 9, begun, seed=10**30))
    assert all(tally == pure for tally in compiled)


@pytest.mark.compiled
def test_backends_agree_on_a_rejected_draw(on_both):
    key = 94_029  # Rejections are one in millions.
    position = Position.parse("XOX" + "-" * 4093)
    draws = zip(sfc64.draws(key, 0, range(1)), range(4093, 4073, -1), strict=False)
    assert any((bits >> 32) * n % 2**32 < 2**32 % n for bits, n in draws)
    rules = position, "windows", (0, 0), key
    pure, compiled = on_both(lambda: kernels.simulation.play_blocks(*rules, 0, 9, 9))
    assert pure == compiled


def test_an_unseeded_run_can_be_repeated_and_leaves_random_alone():
    state = random.getstate()
    first, second = simulate(1000), simulate(1000)
    assert first.seed != second.seed
    assert simulate(1000, seed=first.seed) == first
    assert random.getstate() == state


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("text", "games"),
    [("---/---/---", 2**17), ("-O-/-X-/---", 2**20), ("X---/----/----/---O", 600)],
)
def test_the_spread_between_neighbouring_seeds_is_binomial(text, games):
    position, seeds = Position.parse(text), range(-200, 200)
    chance = exact_odds(position).x_wins
    sigma = math.sqrt(games * chance * (1 - chance))
    wins = [simulate(games, position, seed=seed).x_wins for seed in seeds]
    z = [(won - games * chance) / sigma for won in wins]
    assert sum(a * a for a in z) / len(z) == pytest.approx(1, abs=0.25)
    assert abs(sum(a * b for a, b in pairwise(z))) / len(z) < 0.2


@pytest.mark.parametrize(
    ("text", "counts", "length"),
    [
        ("XXX/OO-/---", (5, 0, 0), 5),
        ("XXO/-O-/OX-", (0, 5, 0), 6),
        ("OXO/XXO/XOX", (0, 0, 5), 9),
        ("XOX/OXO/OX-", (5, 0, 0), 9),
    ],
)
def test_decided_positions(backend, text, counts, length):
    assert simulate(5, Position.parse(text), seed=1) == Tally(*counts, 1, {length: 5})


def test_no_games():
    tally = simulate(0)
    assert (tally.games, tally.lengths, tally.x_rate) == (0, {}, Rate(0, 0, 1))


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("games", -1, ValueError),
        ("games", 10**18 + 1, ValueError),
        ("games", 1e300, ValueError),
        ("position", "---------", TypeError),
        ("seed", "1", TypeError),
        ("threads", 0, ValueError),
        ("threads", 1.5, TypeError),
        ("executor", 4, TypeError),
        ("progress", True, TypeError),
    ],
)
def test_bad_arguments(name, value, error):
    with pytest.raises(error, match=f"{name} must"):
        simulate(**{"games": 1, name: value})
