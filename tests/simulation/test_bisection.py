"""The bit-sliced kernel and its mirror. test_simulation.py checks their odds."""

import random
from collections import Counter
from functools import partial
from itertools import islice, permutations

import pytest

import reference
from helpers import random_position, twin_of
from naughts import Position
from naughts._backend import kernels
from naughts._pure.core import sfc64, sliced
from naughts._pure.simulation import bisection as mirror


def play(position, games, block_size=10**6, first_block=0):
    rules = position, "bisection", (0, 0), 2**64 - 1
    return kernels.simulation.play_blocks(*rules, first_block, block_size, games)


@pytest.mark.compiled
def test_backends_and_instruction_sets_agree_on_any_position(everywhere, reached):
    for _ in range(150):
        rows, cols = random.randint(3, 9), random.randint(3, 9)
        k = random.randint(3, max(rows, cols))
        position = random_position(rows, cols, k, random.randrange(rows * cols))
        games, block_size = random.randint(1, 1500), random.randint(400, 1500)
        pure, *compiled = everywhere(play, position, games, block_size, 2**63)
        assert all(wins == pure for wins in compiled), position
        reached(0 < sum(pure) < games)


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("shape", "moves", "games"),
    [
        ((6, 6, 4), 0, 20_000), ((15, 15, 5), 1, 2_000), ((3, 64, 7), 9, 600),
        ((64, 3, 3), 0, 600), ((20, 20, 10), 0, 600), ((64, 64, 5), 0, 70),
    ],
    ids=str,
)  # fmt: skip
def test_they_agree_on_large_grids(everywhere, shape, moves, games):
    pure, *compiled = everywhere(play, random_position(*shape, moves), games)
    assert sum(pure)
    assert all(wins == pure for wins in compiled)


def test_each_game_adds_to_the_one_before(backend):
    """So any number of games is played exactly, wherever a batch ends."""
    position = random_position(5, 5, 3, moves=0)  # It cannot be drawn.
    counts = range(1, 1100) if backend == "cython" else range(1, 130)
    before = [0] * 26
    for games in counts:
        wins = play(position, games)
        added = sorted(a - b for a, b in zip(wins, before, strict=True))
        assert added == [0] * 25 + [1]
        before = wins


def test_blocks_differ_and_add_up(backend):
    position = random_position(6, 6, 4, moves=3)
    blocks = [play(position, 700, 700, block) for block in range(3)]
    assert len(set(map(tuple, blocks))) == 3
    assert play(position, 2100, 700) == [sum(won) for won in zip(*blocks, strict=True)]


@pytest.mark.parametrize(
    ("shape", "moves"),
    [((3, 3, 3), 2), ((3, 3, 3), 5), ((4, 4, 4), 0), ((4, 7, 4), 3), ((7, 3, 5), 0)],
    ids=str,
)
def test_the_mirror_finds_the_ends_of_real_games(monkeypatch, shape, moves):
    """Put each game's cells in the one order that its rounds imply. Play it naively,
    with the side to move taking from the front, and the other side from the back."""

    def redraw_and_record(side, flips):
        redraw(side, flips)
        rounds.setdefault(side, []).append(side._marked)

    rounds, redraw = {}, mirror._Side.redraw
    monkeypatch.setattr(mirror._Side, "redraw", redraw_and_record)
    monkeypatch.setattr(kernels, "simulation", twin_of("simulation", "python"))
    start = random_position(*shape, moves)
    found, cells, wins = play(start, 300), start.open_slots(), Counter()
    movers, waiters = rounds.values()

    def place(game, cell):
        i = cells.index(cell)
        return (
            [not marked[i] >> game & 1 for marked in movers],
            [marked[i] >> game & 1 for marked in waiters],
        )

    for game in range(300):
        order, marks, move = sorted(cells, key=partial(place, game)), start.marks, 0
        while (result := reference.winner(marks, *shape)) == "-":
            marks, move = reference.children(marks)[order.pop(-(move % 2))], move + 1
        wins[move] += result != "D"
    assert found == [wins[move] for move in range(len(cells) + 1)]


def test_a_split_favours_no_two_cells_of_four():
    """Give each game one of the ways that the bits can fall."""
    bits = 1 + 2 * mirror._SPLIT_TRIES
    games = range(2**bits)
    draws = (sum((game >> i & 1) << game for game in games) for i in range(bits))
    side = mirror._Side(Position.parse("XOX/OX-/---"), "O")
    side.begin(4, (1 << len(games)) - 1, marked=0)
    side.split(*mirror._draw_split(draws))
    ways = Counter(tuple(cell >> game & 1 for cell in side._marked) for game in games)
    assert (ways.pop((0, 0, 0, 0)), ways.pop((1, 1, 1, 1))) == (1, 1)
    assert ways == dict.fromkeys(permutations((0, 0, 1, 1)), (len(games) - 2) // 6)


def test_each_group_has_its_own_sfc64():
    """The known words are from NumPy's SFC64, with its state set to these seeds."""
    groups = range(5, 10)
    words = [
        [bits >> 64 * i & 2**64 - 1 for i in range(len(groups))]
        for bits in islice(sfc64.draws(2**64 - 1, 3, groups), 100)
    ]
    assert (words[0][0], words[99][3]) == (0x5AF8294579BD0B39, 0x9B1B562985B82D7D)
    assert len({word for row in words for word in row}) == 500


@pytest.mark.parametrize("count", [1, 2, 3, 8, 37])
def test_sliced_counting(count):
    bits = [random.getrandbits(500) for _ in range(count)]
    digits = sliced.add_up(bits)
    for game in range(500):
        total = sum(cell >> game & 1 for cell in bits)
        assert sum((d >> game & 1) << place for place, d in enumerate(digits)) == total
